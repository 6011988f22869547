"""Large inputs in gprof2dot's formats. The stacks are real ones, respelled for each format."""

import json
import random
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import inputs

Stack = list[str]


def samples() -> Iterator[Stack]:
    """Drawn at random, without end, from the symbolic workload's stacks."""
    lines = Path(inputs.folded_stacks()).read_text().splitlines()
    generator = random.Random(1)
    while True:
        frames = generator.choice(lines).split(";")
        yield [frame.split(":")[0].replace(" (", "@").replace("/", ".") for frame in frames]


def until(size: int, spell: Callable[[int, Stack], str]) -> list[str]:
    texts: list[str] = []
    for stack in samples():
        texts.append(spell(len(texts), stack))
        size -= len(texts[-1])
        if size <= 0:
            break
    return texts


def dtrace(size: int) -> str:
    def spell(index: int, stack: Stack) -> str:
        frames = (f"{'':14}app`{name}+0x{len(name) + index % 9:x}\n" for name in stack[::-1])
        return f"\n{''.join(frames)}{index % 7 + 1:17}\n"

    return "".join(until(size, spell))


def hprof(size: int) -> str:
    def spell(index: int, stack: Stack) -> str:
        frames = (f"\t{name}(App.java:{index % 9})\n" for name in stack[::-1])
        return f"TRACE {300000 + index}:\n{''.join(frames)}"

    traces = until(size, spell)
    rows = (f"{i + 1} 0.01% 0.01% 1 {300000 + i} f\n" for i in range(len(traces)))
    table = f"CPU SAMPLES BEGIN (total = {len(traces)})\nrank\n{''.join(rows)}CPU SAMPLES END\n"
    return f"JAVA PROFILE 1.0.1\n\n--------\n\n{''.join(traces)}{table}"


def xperf(size: int) -> str:
    def spell(index: int, stack: Stack) -> str:
        path = "/".join(f"a.exe!{name}" for name in stack)
        return (
            f"a.exe, a.exe, a.exe (4144), [Root]/{path}, a.exe, {stack[-1]}, 0x{index:016x}, "
            f"5104, 0, 1.001237, 0.01, 1, {index / 1000:.9f}\n"
        )

    header = "Process Name, Display Name, Process, Stack, Module, Function, Address, Thread ID, "
    return f"{header}CPU, Weight, % Weight, Count, TimeStamp\n{''.join(until(size, spell))}"


def callchains(size: int) -> str:
    ids: dict[str, int] = {}

    def spell(index: int, stack: Stack) -> str:
        chain = [ids.setdefault(name, len(ids)) for name in stack[::-1]]
        return json.dumps({"callchain": chain, "cost": [index % 7 + 1]})

    events = ",\n".join(until(size, spell))
    functions = json.dumps([{"name": name} for name in ids])
    return f'{{"version": 0, "functions": {functions}, "events": [{events}]}}'


def sysprof(size: int) -> str:
    nodes: dict[tuple[int, int], int] = {}
    objects: dict[str, int] = {}
    for index, stack in enumerate(samples()):
        parent = 0
        for name in [f"[process {index // 1000}]", *stack]:
            key = parent, objects.setdefault(name.replace("<", "&lt;"), len(objects) + 1)
            parent = nodes.setdefault(key, len(nodes) + 1)
        if len(nodes) * 250 > size:
            break

    def item(kind: str, number: int, **fields: object) -> str:
        lines = "".join(f"{'':12}<{key}>{value}</{key}>\n" for key, value in fields.items())
        return f'{"":8}<{kind} id="{number}">\n{lines}{"":8}</{kind}>\n'

    unused = {"siblings": 0, "children": 0, "total": 1, "toplevel": 1}
    return "".join(
        [
            "<profile>\n<call_tree>1</call_tree>\n<objects>\n",
            *(item("object", i, name=f'"{name}"', self=1) for name, i in objects.items()),
            "</objects>\n<nodes>\n",
            *(item("node", i, object=o, parent=p, self=1, **unused) for (p, o), i in nodes.items()),
            "</nodes>\n</profile>\n",
        ]
    )


def call_graph(size: int) -> Iterator[tuple[int, float, dict[int, int], dict[int, int]]]:
    """Without cycles, which take gprof2dot quadratic time. Gives self, callers and callees."""
    generator = random.Random(1)
    count = size // 900
    callers = [
        {generator.randrange(i // 2 + 1): generator.randint(1, 999) for _ in range(4 * bool(i))}
        for i in range(count)
    ]
    callees: list[dict[int, int]] = [{} for _ in callers]
    for callee, ways in enumerate(callers):
        for caller, calls in ways.items():
            callees[caller][callee] = calls
    for i in range(count):
        yield i, generator.paretovariate(1) / 100, callers[i], callees[i]


def symbol(index: int) -> str:
    return f"solver::Block{index}::step(std::vector<double>&, int) [{index + 1}]"


def gprof(size: int) -> str:
    def rows(ends: dict[int, int]) -> str:
        return "".join(
            f"{'':16}0.01    0.02 {n:7}/1000        {symbol(i)}\n" for i, n in ends.items()
        )

    entries = (
        f"{rows(callers) or '   <spontaneous>' + chr(10)}[{i + 1}]   0.1 {own:7.2f}    0.02 "
        f"{sum(callers.values()):7}         {symbol(i)}\n{rows(callees)}{'-' * 47}\n"
        for i, own, callers, callees in call_graph(size)
    )
    return f"index % time    self  children    called     name\n{''.join(entries)}\f\n"


def axe(size: int) -> str:
    def rows(ends: dict[int, int]) -> str:
        return "".join(f"{'':26}0.0{'':12}{n / 1e4:<21}{symbol(i)}\n" for i, n in ends.items())

    entries = (
        f"{rows(callers)}[{i + 1}]  {100 / (i + 1):<18.2f}{own:<15.3f}{size / 1e4 / (i + 1):<19.3f}"
        f"{symbol(i)}\n{rows(callees)}{'':90}\n"
        for i, own, callers, callees in call_graph(size)
    )
    header = "Index  % CPU Time:Total  CPU Time:Self  CPU Time:Children  Name  Index\n-----  --\n"
    return f"{header}{''.join(entries)}Index  Function\n"


def oprofile(size: int) -> str:
    def rows(ends: dict[int, int]) -> str:
        return "".join(f"  {n:<9}12.5000  {'solver':25}{symbol(i)}\n" for i, n in ends.items())

    rule = "-" * 79 + "\n"
    entries = (
        f"{rows(callers)}{int(own * 1e4):<9}0.1000  {'solver':25}{symbol(i)}\n{rows(callees)}{rule}"
        for i, own, callers, callees in call_graph(size)
    )
    return f"samples  %        image name               symbol name\n{rule}{''.join(entries)}"


def callgrind(size: int) -> str:
    """A real run of Python, dumped again and again into one file."""
    program = (
        "import argparse, decimal, json; [json.dumps(str(decimal.Decimal(i))) for i in range(9)]"
    )
    dumps = ["--dump-instr=yes", "--combine-dumps=yes", "--dump-every-bb=400000"]
    valgrind = ["valgrind", "-q", "--tool=callgrind", "--callgrind-out-file=run.cg", *dumps]
    subprocess.run([*valgrind, sys.executable, "-c", program], check=True)
    text = Path("run.cg").read_text()
    text += text[text.index("\npart:") :] * (size // len(text))
    return text[: text.index("\n", text.index("\ntotals:", size) + 1) + 1]


SPELLERS: dict[str, Callable[[int], str]] = {
    "axe": axe,
    "callgrind": callgrind,
    "dtrace": dtrace,
    "hprof": hprof,
    "json": callchains,
    "oprofile": oprofile,
    "prof": gprof,
    "sysprof": sysprof,
    "xperf": xperf,
}


def text(kind: str, megabytes: int = 21) -> str:
    path = Path(f"formats/{megabytes}.{kind}")
    path.parent.mkdir(exist_ok=True)
    if not path.exists():
        path.write_text(SPELLERS[kind](megabytes * 10**6))
    return str(path)


def sleepy(megabytes: int = 21) -> str:
    path = Path(f"formats/{megabytes}.sleepy")
    ids: dict[str, int] = {}

    def spell(index: int, stack: Stack) -> str:
        symbols = " ".join(f"sym{ids.setdefault(name, len(ids))}" for name in stack[::-1])
        return f"0.06{index % 10000:04} {symbols}\r\n"

    if not path.exists():
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("Callstacks.txt", "".join(until(megabytes * 10**6, spell)))
            symbols = (f'sym{i} "app" "{name}" "app.c" 1\r\n' for name, i in ids.items())
            archive.writestr("Symbols.txt", "".join(symbols))
    return str(path)


def pprof_files(count: int = 200) -> str:
    """Each is 400 kB when unpacked, and has its own draw of the stacks."""
    directory = Path(f"pprof{count}")
    if not inputs.is_made(directory):
        lines = Path(inputs.folded_stacks()).read_bytes().splitlines(keepends=True)
        for index in range(count):
            draw = b"".join(random.Random(index).sample(lines, 11_500))
            subprocess.run(["profcat", "-o", directory / f"{index}.pb.gz"], input=draw, check=True)
        (directory / "done").touch()
    return f"{directory}/*.pb.gz"
