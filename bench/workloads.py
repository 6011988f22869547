"""Real programs to profile, one dump per step: workloads.py NAME DIRECTORY FIRST LAST."""

import cProfile
import importlib
import inspect
import sys
from collections.abc import Callable
from pathlib import Path

# The sources of these modules are what gets highlighted.
MODULES = "argparse calendar csv difflib fractions ftplib gettext netrc pprint shlex".split()


def symbolic(step: int) -> None:
    """Derives a manufactured solution's source term. Recursive, and about 170 KB a dump."""
    import sympy
    from sympy.core.cache import clear_cache

    clear_cache()
    x, t = sympy.symbols("x t")
    solution = sympy.sin((step % 7 + 1) * x) * sympy.exp(-t) + x ** (step % 3 + 2)
    source = solution.diff(t) + solution.diff(x) - solution.diff(x, 2) / (step % 5 + 2)
    sympy.collect(sympy.expand(source), x).subs(t, step)
    sympy.integrate(x * sympy.cos((step % 3 + 1) * x), x)


def simplify(step: int) -> None:
    """Simplifies and expands in series. Hundreds of functions in one cycle."""
    import sympy
    from sympy.core.cache import clear_cache

    clear_cache()
    x, y = sympy.symbols("x y")
    field = sympy.sin(x * (step + 1)) * sympy.exp(y) + x**2
    sympy.simplify(field.diff(x, 2) + field.diff(y))
    sympy.integrate(x * sympy.cos((step % 3 + 1) * x), x)
    sympy.series(sympy.tan(x), x, 0, 3)


def documents(step: int) -> None:
    """Turns reStructuredText into HTML."""
    import docutils.core
    import docutils.parsers.rst.states

    text = docutils.parsers.rst.states.__doc__ or ""
    docutils.core.publish_string(text * (step % 3 + 1), writer_name="html5")


def highlighting(step: int) -> None:
    """Highlights Python source. A small graph."""
    import pygments
    import pygments.formatters
    import pygments.lexers

    source = inspect.getsource(importlib.import_module(MODULES[step % len(MODULES)]))
    lexer = pygments.lexers.get_lexer_by_name("python")
    pygments.highlight(source, lexer, pygments.formatters.get_formatter_by_name("html"))


def imports(step: int) -> None:
    """Starts a scientific script: nearly all of it is importing."""
    for name in ["numpy", "unittest.mock", "asyncio", "http.server", "xml.dom.minidom", "sympy"]:
        importlib.import_module(name)


WORKLOADS: dict[str, Callable[[int], None]] = {
    function.__name__: function
    for function in (symbolic, simplify, documents, highlighting, imports)
}


def main() -> None:
    name, directory, first, last = sys.argv[1:]
    workload = WORKLOADS[name]
    if workload is not imports:
        workload(0)
    for step in range(int(first), int(last)):
        with cProfile.Profile() as profile:
            workload(step)
        profile.dump_stats(Path(directory) / f"{name}.{step}.part")


if __name__ == "__main__":
    main()
