"""Every reader, writer, view and filter: small, large, ten times that, and through the library."""

from pathlib import Path

import inputs
import scaled_inputs
from timing import megabytes, row, seconds, shell, show, table

DATA = inputs.HERE.parent / "tests/data"
# By command: the same work for through_library, where that program can do it.
WORK = {
    "profcat -o-": "write profkit - -",
    "profcat -o- --keep-parts": "",
    **{
        f"profcat -o- -T {kind}": f"write {kind} - -"
        for kind in ["pstats", "pprof", "callgrind", "collapse", "speedscope"]
    },
    **{f"prof2dot -T {kind}": f"picture {kind} - -" for kind in ["dot", "svg", "pdf", "png"]},
    "prof2dot -z '*f1'": "",
    "prof2dot --max-nodes 80 -n 0": "",
    "prof2html": "page - - -",
    **{
        f"proftop -T {kind}": f"table {kind} functions -"
        for kind in ["text", "csv", "json", "markdown"]
    },
    "proftop --callers": "",
    "proftop --by-part": "table text parts -",
    "proftop --spread": "table text spread -",
    "proftop --trend": "table text trend -",
    "proftop --compare {}": "",
    **{
        f"proftop --{kind} 'f1*7'": f"table text functions {kind}"
        for kind in ["hide", "exclude", "focus"]
    },
    "proftop --group-by file": "table text functions group",
}


def time_all(title: str, command: str, library: str, sources: list[str]) -> None:
    def time(line: str, source: str) -> float:
        runs = 31 if source is sources[0] else 5
        return seconds(f"{line} '{source}'".replace("{}", f"'{source}'"), runs, direct=True)

    small = show(time(command, sources[0])) if sources[0] else ""
    large, larger = (time(command, source) for source in sources[1:])
    linked = show(time(f"./through_library {library}", sources[2])) if library else ""
    row(title, small, show(large), show(larger), f"{larger / large:.1f}×", linked)


def everything() -> None:
    build, root = Path(shell("command -v profcat").strip()).parent, inputs.HERE.parent
    link = f"-I'{root}/include' -L'{build}' -Wl,-rpath,'{build}' -lprofkit"
    shell(f"cc -O2 '{root}/bench/programs/through_library.c' -o through_library {link}")
    columns = "Small", "Large", "Ten times that", "Growth", "The last, through the library"

    table("Reader, to DOT (its largest input)", *columns)
    for name, (small, make) in scaled_inputs.READERS.items():
        sources = [small and str(DATA / small), make(1), make(10)]
        time_all(f"{name} ({megabytes(sources[2])})", "prof2dot", "picture dot - -", sources)

    small = scaled_inputs.made("small.1.part", ["main;f1;f17 1\n"])
    scaled_inputs.made("small.2.part", ["main;f1;f17 2\n"])
    scaled_inputs.made("small.3.part", ["main;f1;f17 4\n"])
    sources = [small.replace(".1.", ".*."), scaled_inputs.stacks(1), scaled_inputs.stacks(10)]
    table(f"On stacks ({megabytes(sources[2])})", *columns)
    for command, library in WORK.items():
        time_all(f"`{command.removesuffix(' {}')}`", command, library, sources)
