"""Seeded profiles in cProfile's layout, and a comparison with what pstats makes of them."""

import pstats
import random

import pytest
from support import write_dump


def figures(generator, swapped):
    primitive = generator.choice([1, 2, 300, 70_000, 2**31, 2**45])
    counts = (primitive, primitive + generator.choice([0, 0, 5]))
    own = generator.randrange(10**9)
    return (*(counts[::-1] if swapped else counts), own / 1e9, 2 * own / 1e9)


def write_parts(seed, count):
    """Writes p.0.part and so on, in every marshal version, and returns their names."""
    generator = random.Random(seed)
    files = ["~", "/app/a.py", "/app/é/a.py", "/" + "long/" * 70 + "b.py"]
    keys = [(generator.choice(files), i % 7 * 100, f"f{i % 20}") for i in range(60)]
    names = [f"p.{index}.part" for index in range(count)]
    for index, name in enumerate(names):
        present = generator.sample(keys, generator.randrange(20, 60))
        entries = {}
        for key in present:
            callers = {c: figures(generator, True) for c in generator.sample(present, 3)}
            entries[key] = (*figures(generator, False), callers)
        write_dump(name, entries, version=index % 5)
    return names


def assert_merged_as_pstats(merged, parts):
    actual, expected = pstats.Stats(merged).stats, pstats.Stats(*parts).stats
    assert actual.keys() == expected.keys()
    close = {"abs": 1e-9 * len(parts), "rel": 0}
    for key, (*numbers, callers) in expected.items():
        assert actual[key][:4] == pytest.approx(numbers, **close), key
        assert actual[key][4].keys() == callers.keys()
        for caller, arc in callers.items():
            assert actual[key][4][caller] == pytest.approx(arc, **close), (key, caller)
