"""An input for every reader, at scale 1 and at scale 10."""

import json
import random
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

import format_inputs
import gpu_inputs
import inputs


def made(name: str, lines: Iterable[str]) -> str:
    path = Path("scaled", name)
    path.parent.mkdir(exist_ok=True)
    if not path.exists():
        path.write_text("".join(lines))
    return str(path)


def made_by(name: str, command: str) -> str:
    """The command writes $OUT."""
    path = Path("scaled", name)
    path.parent.mkdir(exist_ok=True)
    if not path.exists():
        subprocess.run(f"OUT={path}; {command}", shell=True, check=True, capture_output=True)
    return str(path)


def stacks(scale: int) -> str:
    """Twenty parts over a tree of 4,000 functions for each step of the scale."""
    count = 4000 * scale

    def line(generator: random.Random) -> str:
        chain = [generator.randrange(count)]
        while chain[-1]:
            chain.append(chain[-1] // generator.choice([3, 3, 3, 3, 3, 4]))
        frames = ";".join(f"f{i} (m{i % 300}.py:1)" for i in reversed(chain))
        return f"{frames} {int(generator.paretovariate(1.5))}\n"

    for part in range(20):
        generator = random.Random(part)
        made(f"stacks{scale}.{part}.part", (line(generator) for _ in range(count // 2)))
    return f"scaled/stacks{scale}.*.part"


def converted(kind: str, *options: str) -> Callable[[int], str]:
    def make(scale: int) -> str:
        command = f"profcat -T {kind} {' '.join(options)} '{stacks(scale)}' -o $OUT"
        return made_by(f"{scale}{''.join(options)}.{kind}", command)

    return make


def compiler(scale: int) -> str:
    """perf.data of GCC at work."""
    source = inputs.HERE / "programs/templates.cpp"
    work = f"for i in \\$(seq {scale}); do g++ -O2 -S '{source}' -o /dev/null; done"
    return made_by(
        f"{scale}.data", f'perf record -q -e cpu-clock -F 20000 -g -o $OUT sh -c "{work}"'
    )


def report(scale: int) -> Iterable[str]:
    count = 20_000 * scale
    yield f"# Samples: 1M of event 'cycles'\n# Event count (approx.): {count}\n#\n"
    yield "# Overhead        Period  Shared Object  Symbol\n"
    yield "# ........  ............  .............  ......\n#\n"
    yield from (f"     0.00%  {1:12}  solver         [.] f{i}\n" for i in range(count))


def cpuprofile(scale: int) -> Iterable[str]:
    count, generator = 10_000 * scale, random.Random(1)
    nodes = [
        {
            "id": i + 1,
            "callFrame": {"functionName": f"f{i // 4}", "url": "a.js", "lineNumber": i // 4},
            "children": list(range(3 * i + 2, min(3 * i + 5, count + 1))),
        }
        for i in range(count)
    ]
    samples = [generator.randint(1, count) for _ in range(10 * count)]
    yield json.dumps({"nodes": nodes, "samples": samples, "timeDeltas": [1000] * len(samples)})


def gpu_table(scale: int) -> Iterable[str]:
    yield "Duration (ns),CorrId,GrdX,Bytes (MB),Name\n"
    for i in range(10_000 * scale):
        yield f'{i % 997},{i},8,,"{gpu_inputs.kernel_name(i % 300)}"\n'


def cupti(scale: int) -> Iterable[str]:
    for i in range(10_000 * scale):
        times = f"[ {10 * i}, {10 * i + 5} ] duration 5"
        yield f'RUNTIME {times}, "cudaLaunchKernel", processId 7, threadId 8, correlationId {i}\n'
        yield f'CONCURRENT_KERNEL {times}, "kernel{i % 300}", correlationId {i}\n'


def rocprof_sys(scale: int) -> Iterable[str]:
    yield "| LABEL | COUNT | DEPTH | METRIC | UNITS | SUM | % SELF |\n"
    for i in range(20_000 * scale):
        yield f"| |0>>> |_f{i} | 1 | {i % 5} | wall_clock | msec | {5 - i % 5}.0 | 0.0 |\n"


def generated(lines: Callable[[int], Iterable[str]]) -> Callable[[int], str]:
    return lambda scale: made(f"{scale}.{lines.__name__}", lines(scale))


def respelled(kind: str) -> Callable[[int], str]:
    return lambda scale: format_inputs.text(kind, 2 * scale)


def packed(packer: str) -> Callable[[int], str]:
    return lambda scale: made_by(
        f"{scale}.{packer}", f"{packer} -c {format_inputs.text('dtrace', 2 * scale)} >$OUT"
    )


def perf_script(scale: int) -> str:
    return made_by(f"{scale}.script", f"perf script -i {compiler(scale)} >$OUT")


# By reader: its small file under tests/data, and what makes its larger ones.
READERS: dict[str, tuple[str, Callable[[int], str]]] = {
    **{
        kind: (f"formats/tide.{'gprof' if kind == 'prof' else kind}", respelled(kind))
        for kind in format_inputs.SPELLERS
    },
    "sleepy": ("formats/tide.sleepy", lambda scale: format_inputs.sleepy(2 * scale)),
    "collapse": ("formats/tide.folded", converted("collapse")),
    "pprof": ("formats/tide.pprof", converted("pprof")),
    "speedscope": ("formats/tide.speedscope.json", converted("speedscope")),
    "cpuprofile": ("formats/tide.cpuprofile", generated(cpuprofile)),
    "pstats": ("pstats/python3.11-cProfile.pstats", lambda scale: inputs.web(100_000 * scale)),
    "profkit": ("merged/version1-mixed.dat", converted("profkit")),
    "profkit-parts": ("merged/parts-1.dat", converted("profkit", "--keep-parts")),
    "perf.data": ("perf/made.data", compiler),
    "perf script": ("perf/script.txt", perf_script),
    "perf report": ("perf/default.txt", generated(report)),
    "chrome": ("gpu/kineto.json", lambda scale: gpu_inputs.kineto(25 * scale)),
    "gpu-sqlite": ("gpu/nsight.sqlite", lambda scale: gpu_inputs.nsight(50_000 * scale)),
    "gpu-table": ("gpu/nsight-trace.csv", generated(gpu_table)),
    "cupti": ("gpu/cupti.txt", generated(cupti)),
    "rocprof-sys": ("gpu/wall_clock.txt", generated(rocprof_sys)),
    "dtrace, gzip": ("", packed("gzip")),
    "dtrace, zstd": ("", packed("zstd")),
}
