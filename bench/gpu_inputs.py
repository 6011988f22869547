"""Generates GPU traces in the layout and with the mix of events that the real tools have."""

import random
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from inputs import is_made

OPERATORS = 400  # in a step


def kernel_name(number: int) -> str:
    functor = f"at::native::BinaryFunctor<float, float, float, at::native::Functor{number}<float> >"
    array = "at::detail::Array<char*, 3>"
    return f"void at::native::elementwise_kernel<4, {functor}, {array} >(int, {functor}, {array})"


def microseconds(time: int) -> str:
    return f"{time // 1000}.{time % 1000:03}"


def event(category: str, name: str, lane: str, start: int, length: int, arguments: str) -> str:
    return (
        f'  {{\n    "ph": "X", "cat": "{category}", "name": "{name}", {lane},\n'
        f'    "ts": {microseconds(start)}, "dur": {microseconds(length)},\n'
        f'    "args": {{\n      {arguments}\n    }}\n  }},\n'
    )


def flow(phase: str, category: str, number: int, lane: str, time: int) -> str:
    return (
        f'  {{\n    "ph": "{phase}", "id": {number}, {lane}, "ts": {microseconds(time)},\n'
        f'    "cat": "{category}", "name": "{category}"\n  }},\n'
    )


def kineto_step(step: int, generator: random.Random) -> Iterator[str]:
    """A training step: each operator runs forward, and later backward on another thread."""
    main, worker, stream = '"pid": 7, "tid": 7', '"pid": 7, "tid": 9', '"pid": 0, "tid": 7'
    begin = 1712195495 * 10**9 + step * OPERATORS * 250_000
    yield event("user_annotation", f"ProfilerStep#{step}", main, begin, OPERATORS * 249_000, "")
    for index in range(2 * OPERATORS):
        time, number = begin + 1000 + index * 120_000, step * 2 * OPERATORS + index + 1
        kind, is_forward = index % OPERATORS % 97, index < OPERATORS
        lane, ids = main if is_forward else worker, f'"External id": {number}, "Ev Idx": {number}'
        names = [f"aten::op{kind}", f"aten::_op{kind}"] if is_forward else [f"Op{kind}Backward0"]
        for depth, name in enumerate([*names, f"aten::cudnn_op{kind}"]):
            yield event("cpu_op", name, lane, time + depth * 900, 99_000 - depth * 2000, ids)
        yield event("cpu_op", "aten::empty", lane, time + 5000, generator.randrange(9000), ids)
        link = step * OPERATORS + index % OPERATORS
        yield flow("s" if is_forward else "f", "fwdbwd", link, lane, time)
        ids += f', "cbid": 211, "correlation": {number}'
        yield event("cuda_runtime", "cudaLaunchKernel", lane, time + 20_000, 7000, ids)
        yield flow("s", "ac2g", number, lane, time + 20_000)
        ids += ', "device": 0, "stream": 7, "registers per thread": 30, "shared memory": 0, '
        ids += '"blocks per SM": 5.300000, "grid": [4, 106, 1], "block": [128, 1, 1]'
        length = generator.randrange(1000, 99_000)
        yield event("kernel", kernel_name(kind), stream, time + 40_000, length, ids)
        yield flow("f", "ac2g", number, stream, time + 40_000)


def kineto(megabytes: int) -> str:
    directory = Path(f"kineto{megabytes}")
    path = directory / "trace.json"
    if not is_made(directory):
        generator = random.Random(1)
        with path.open("w") as file:
            file.write('{\n  "schemaVersion": 1,\n  "traceEvents": [\n')
            step = 0
            while file.tell() < megabytes * 10**6:
                file.writelines(kineto_step(step, generator))
                step += 1
            file.write('  {"ph": "i", "name": "Record Window End"}\n  ]\n}\n')
        (directory / "done").touch()
    return str(path)


def nsight(kernels: int) -> str:
    """Every ten launches are in a range, and every thousand in another."""
    directory = Path(f"nsight{kernels}")
    path = directory / "trace.sqlite"
    if is_made(directory):
        return str(path)
    path.unlink(missing_ok=True)
    process = 1 << 48 | 4242 << 24
    geometry = ", ".join(f"{size % 7 * 64} AS geometry{size}" for size in range(16))
    with sqlite3.connect(path) as database:
        database.execute("CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value)")
        names = ["cudaLaunchKernel_v7000", *map(kernel_name, range(97))]
        database.executemany("INSERT INTO StringIds VALUES (?, ?)", enumerate(names))
        database.executescript(f"""
            CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS
                (SELECT 0 UNION ALL SELECT i + 1 FROM r WHERE i + 1 < {kernels}) SELECT i FROM r;
            CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS SELECT
                i * 10000 + 9000 AS start, i * 10000 + 9500 + i % 8191 AS end, 0 AS deviceId,
                7 AS streamId, 2 * i + 1 AS correlationId, {process} AS globalPid,
                1 + i % 97 AS demangledName, {geometry} FROM n;
            CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME AS SELECT
                i * 10000 + 100 AS start, i * 10000 + 5000 AS end, 0 AS eventClass,
                {process + 4242} AS globalTid, 2 * i + 1 AS correlationId, 0 AS nameId,
                0 AS returnValue, NULL AS callchainId FROM n;
            CREATE TABLE NVTX_EVENTS AS SELECT
                i * 10000 + 1 AS start, (i + 10) * 10000 - 1 AS end, 59 AS eventType,
                'layer' || (i / 10 % 50) || ', op_id = ' || i AS text,
                {process + 4242} AS globalTid, NULL AS textId FROM n WHERE i % 10 = 0;
            INSERT INTO NVTX_EVENTS SELECT i * 10000, (i + 1000) * 10000, 59, 'step',
                {process + 4242}, NULL FROM n WHERE i % 1000 = 0;""")
    (directory / "done").touch()
    return str(path)
