"""Makes the benchmark's inputs in the current directory, by profiling real programs."""

import collections
import marshal
import os
import random
import subprocess
import sys
from pathlib import Path
from types import FrameType

import workloads

HERE = Path(__file__).resolve().parent
STEPS = {"symbolic": 1000, "simplify": 10, "documents": 10, "highlighting": 10, "imports": 1}
RECORDINGS = {
    "long": ("templates.cpp", "g++ -O1 -fno-inline -fno-omit-frame-pointer", "fp"),
    "short": ("multigrid.c", "gcc -O1 -fno-inline -fno-omit-frame-pointer", "fp"),
    "dwarf": ("templates.cpp", "g++ -O2", "dwarf -m 8M"),
}


def is_made(directory: Path) -> bool:
    directory.mkdir(exist_ok=True)
    return (directory / "done").exists()


def parts(name: str) -> str:
    """Returns the pattern of a workload's dumps. Two processes share the steps, as ranks would."""
    directory = Path(name)
    if not is_made(directory):
        print(f"Profiling {name}", file=sys.stderr)
        if name == "adv_diff":
            commands = [[str(HERE.parent / "examples" / "adv_diff.py"), "--directory", name]]
        else:
            halves = [("0", str(STEPS[name] // 2)), (str(STEPS[name] // 2), str(STEPS[name]))]
            commands = [[str(HERE / "workloads.py"), name, name, *half] for half in halves]
        processes = [subprocess.Popen([sys.executable, *command]) for command in commands]
        if any([process.wait() for process in processes]):
            sys.exit(f"the workload {name} failed")
        (directory / "done").touch()
    return f"{name}/*.part"


def many_parts(count: int) -> str:
    """Hard links to the symbolic parts: each is read and counted, without filling the disk."""
    directory = Path(f"many{count}")
    if not is_made(directory):
        sources = sorted(Path().glob(parts("symbolic")))
        for index in range(count):
            (directory / f"{index}.part").unlink(missing_ok=True)
            os.link(sources[index % len(sources)], directory / f"{index}.part")
        (directory / "done").touch()
    return f"{directory}/*.part"


def recording(name: str) -> str:
    """Returns the stem of a perf.data with over 100,000 samples, and of its script text."""
    directory = Path(f"perf-{name}")
    if not is_made(directory):
        print(f"Recording {name}", file=sys.stderr)
        source, build, stacks = RECORDINGS[name]
        for command in [
            f"{build} -g '{HERE / 'programs' / source}' -o program -lm -pthread",
            f"perf record -q -e cpu-clock -F 20000 --call-graph {stacks} ./program 5.5",
            "perf script >perf.txt" if stacks == "fp" else "true",
        ]:
            subprocess.run(command, shell=True, check=True, cwd=directory, stdout=sys.stderr)
        (directory / "done").touch()
    return f"{directory}/perf"


def folded_stacks() -> str:
    """Stacks of the symbolic workload at every 40th call, spelled as py-spy spells them."""
    directory = Path("folded")
    path = directory / "symbolic.txt"
    if is_made(directory):
        return str(path)
    stacks: collections.Counter[str] = collections.Counter()
    calls = 0

    def sample(innermost: FrameType, event: str, argument: object) -> None:
        nonlocal calls
        calls += 1
        frame: FrameType | None = innermost if calls % 40 == 0 else None
        frames = []
        while frame:
            file = "/".join(frame.f_code.co_filename.split("/")[-2:])
            frames.append(f"{frame.f_code.co_name} ({file}:{frame.f_lineno})")
            frame = frame.f_back
        if frames:
            stacks[";".join(reversed(frames))] += 1

    workloads.symbolic(0)
    sys.setprofile(sample)
    for step in range(4):
        workloads.symbolic(step)
    sys.setprofile(None)
    path.write_text("".join(f"{stack} {count}\n" for stack, count in sorted(stacks.items())))
    (directory / "done").touch()
    return str(path)


def web(arcs: int) -> str:
    """A dump with ten arcs for each function, of which a tenth are in one cycle."""
    path = Path(f"web{arcs}.prof")
    if path.exists():
        return str(path)
    generator = random.Random(arcs)
    count = arcs // 10
    cycle = count // 10
    keys = [(f"/app/m{i % 300}.py", i, f"f{i}") for i in range(count)]
    entries: dict[object, object] = {keys[0]: (1, 1, 1e3, 1e3, {})}
    for i in range(1, count):
        callers = [*generator.sample(range(max(i, cycle)), 9), i - 1]
        own = generator.randrange(1, 1000) / 1e6
        ways = {keys[caller]: (1, 1, own, 3 * own) for caller in callers}
        entries[keys[i]] = (len(ways), len(ways), own * len(ways), 3 * own * len(ways), ways)
    path.write_bytes(marshal.dumps(entries))
    return str(path)
