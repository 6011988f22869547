"""Timing commands, and printing the times as Markdown."""

import json
import subprocess
from pathlib import Path


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, capture_output=True, text=True).stdout


def seconds(command: str, runs: int = 15, direct: bool = False) -> float:
    """The median wall time with a warm page cache: without a shell, or less that one's start."""
    options = ["--runs", str(runs), "--warmup", str(min(runs // 5, 3)), "--export-json", "t.json"]
    options += ["--shell=none"] * direct
    subprocess.run(["hyperfine", *options, command], check=True, capture_output=True)
    return float(json.loads(Path("t.json").read_text())["results"][0]["median"])


def show(time: float) -> str:
    return f"{time:.3g} s" if time >= 0.9995 else f"{time * 1000:.3g} ms"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*("---" for _ in headings))


def versus(ours: str, theirs: str) -> tuple[str, str, str]:
    our_time, their_time = seconds(ours, 101), seconds(theirs, 9)
    return show(our_time), show(their_time), f"{their_time / our_time:.1f}×"


def megabytes(pattern: str) -> str:
    return f"{sum(path.stat().st_size for path in Path().glob(pattern)) / 1e6:.1f} MB"


def peak_memory(command: str) -> str:
    kilobytes = int(shell(f"/usr/bin/time -f %M {command} 2>&1 >/dev/null").split()[-1])
    return f"{kilobytes * 1024 / 1e6:.1f} MB"


def race(title: str, ours: str, peer: str, theirs: str) -> None:
    """For inputs on which a peer takes seconds."""
    our_time, their_time = seconds(ours, 11), seconds(theirs, 3)
    ratio = f"{their_time / our_time:.1f}×"
    row(title, show(our_time), peak_memory(ours), peer, show(their_time), ratio)
