"""Times prof2html, and its pages in Chromium."""

import json
import marshal
import random
from pathlib import Path

import inputs
from timing import megabytes, peak_memory, row, seconds, shell, show, table


def noisy_parts(parts: int, functions: int) -> str:
    """Every function is in every part with a time of its own, which is the worst to compress."""
    directory = Path(f"noisy{parts}x{functions}")
    if not inputs.is_made(directory):
        generator = random.Random(parts)
        keys = [(f"/app/solver/m{i % 150}.py", i, f"function_{i}") for i in range(functions)]
        parents = [generator.randrange(i // 8, i // 2 + 1) for i in range(functions)]
        for part in range(parts):
            own = [generator.uniform(0.5, 1.5) / (20 + i) for i in range(functions)]
            totals = own.copy()
            entries: dict[object, object] = {}
            for i in reversed(range(functions)):
                figures = (1, 1, own[i], totals[i])
                entries[keys[i]] = (*figures, {keys[parents[i]]: figures} if i else {})
                totals[parents[i]] += totals[i]
            (directory / f"{part}.part").write_bytes(marshal.dumps(entries))
        (directory / "done").touch()
    return f"{directory}/*.part"


def bushy_stacks(count: int) -> str:
    """Stacks that share little: each adds about ten frames to the tree."""
    path = Path(f"bushy{count}.txt")
    if not path.exists():
        generator = random.Random(count)
        with path.open("w") as file:
            for _ in range(count):
                frames = (f"f{level}_{generator.randrange(1 + level // 3)}" for level in range(22))
                print(";".join(frames), int(generator.paretovariate(1.2)), file=file)
    return str(path)


def page() -> None:
    table("Input", "Written in", "Memory", "Size", "Opens in", "Slowest action", "Scroll frame")
    for title, pattern in [
        ("1,000 parts, 3,000 functions in each", noisy_parts(1000, 3000)),
        ("1,000 parts of symbolic", inputs.parts("symbolic")),
        ("10,000 parts, 300 functions in each", noisy_parts(10_000, 300)),
        ("100,000 functions, 1,000,000 calls", inputs.web(1_000_000)),
        ("300,000 stacks, 3 million frames", bushy_stacks(300_000)),
    ]:
        command = f"prof2html '{pattern}' -o page.html"
        writing = show(seconds(command, 5)), peak_memory(command), megabytes("page.html")
        times = json.loads(shell(f"node '{inputs.HERE / 'page.js'}' page.html"))
        row(title, *writing, *(show(times[key]) for key in ["open", "action", "scroll"]))
