"""The pstats reader and writer, against Python's own pstats and marshal."""

import marshal
import pstats
import statistics
import sys
from pathlib import Path

import pytest
from generate import assert_merged_as_pstats, write_parts
from support import (
    CORPUS,
    DATA,
    MAIN,
    ROOT,
    SECOND,
    SOLVE,
    View,
    needs_corpus,
    output_of,
    run,
    write_dump,
    write_part,
)

DUMPS = sorted((DATA / "pstats").glob("*.pstats"))


def self_time(path):
    entries = marshal.loads(path.read_bytes()).values()
    return sum(round(entry[2] * SECOND) for entry in entries if entry is not True)


@pytest.mark.parametrize("path", [p for p in DUMPS if "2.7" not in p.name], ids=lambda p: p.stem)
def test_every_writer_gives_the_sum_of_its_self_times(path):
    view = View(path)
    assert view.total == pytest.approx(self_time(path), abs=5)
    assert all(0 <= f["self"] <= f["total"] <= view.total for f in view.functions)


@pytest.mark.parametrize("path", [p for p in DUMPS if "rofile" in p.name], ids=lambda p: p.stem)
def test_every_python_counts_the_same_recursion(path):
    view = View(path)
    assert (view["down"]["calls"], view["down"]["primitive_calls"]) == (4, 1)
    assert view.edges["down", "down"]["calls"] == 3
    assert view.edges["top", "down"]["total"] == view["down"]["total"]


def test_all_writers_merge_into_one_file_that_pstats_prints():
    run("profcat", *DUMPS, "-o", "out.dat")
    total = sum(View(path).total for path in DUMPS)
    assert View("out.dat").total == total
    stats = pstats.Stats("out.dat").sort_stats("cumtime").print_stats().print_callers()
    assert stats.total_tt == pytest.approx(total / SECOND)


def test_a_sampled_function_is_the_sum_of_its_lines():
    view = View(DATA / "pstats" / "python3.15-sampling.pstats")
    milliseconds = {name: total // 10**6 for name, total in view.column("total").items()}
    assert milliseconds.items() >= {"burn": 312, "rec": 212, "main": 312}.items()
    assert view.edges["main", "burn"]["total"] == 100 * 10**6
    assert view.edges["rec", "rec"]["estimated"]


def test_a_sampled_function_that_recurses_from_two_lines_counts_once():
    # Ten samples of the stack f:1, f:2, f:3.
    one, two, three = (("a.py", line, "f") for line in (1, 2, 3))
    other = ("a.py", 9, "g")
    write_dump(
        "in.prof",
        {
            one: (0, 10, 0.0, 1.0, {}),
            two: (0, 10, 0.0, 1.0, {one: 10}),
            three: (10, 10, 1.0, 1.0, {two: 10}),
            other: (90, 90, 9.0, 9.0, {}),
            ("__sampled__",): True,
        },
    )
    assert View("in.prof")["f"]["total"] == SECOND


def test_pyinstrument_recursion_counts_once():
    view = View(DATA / "pstats" / "pyinstrument-5.1.pstats")
    assert view["down"]["total"] == pytest.approx(view["spin"]["total"], abs=1)
    assert not view.stderr


@pytest.mark.parametrize("seed", range(5))
def test_generated_parts_merge_as_in_pstats(seed):
    parts = write_parts(seed, 12)
    run("profcat", "p.*.part", "out.dat")
    assert_merged_as_pstats("out.dat", parts)


def test_the_example_solver_merges_as_in_pstats():
    output_of(sys.executable, ROOT / "examples" / "adv_diff.py", "--steps", "6")
    run("profcat", "adv_diff.*.part", "out.dat")
    parts = [f"adv_diff.{step / 4}.part" for step in range(6)]
    assert_merged_as_pstats("out.dat", parts)

    view = View("out.dat")
    assert view.parts == parts
    series = [
        round(entry[3] * SECOND)
        for part in parts
        for key, entry in pstats.Stats(part).stats.items()
        if key[2] == "diffuse"
    ]
    spread = view["diffuse"]["spread"]["total"]
    assert (spread["min"], spread["max"]) == (min(series), max(series))
    assert spread["max_part"] == parts[series.index(max(series))]
    assert spread["mean"] == pytest.approx(statistics.mean(series))
    assert spread["stddev"] == pytest.approx(statistics.pstdev(series))


@needs_corpus
def test_a_large_public_dump_survives_a_merge():
    path = CORPUS / "gprof2dot" / "pstats" / "memtrail.pstats"
    run("profcat", path, "out.dat")
    assert pstats.Stats("out.dat").total_tt == pytest.approx(pstats.Stats(str(path)).total_tt)


def test_arcs_that_are_only_counts_stay_counts():
    for name in ("a.part", "b.part"):
        write_dump(name, {MAIN: (1, 1, 1, 4, {}), SOLVE: (2, 2, 3.0, 3.0, {MAIN: 2})})
    run("profcat", "*.part", "out.dat")
    assert_merged_as_pstats("out.dat", ["a.part", "b.part"])


def test_values_shared_within_a_dump_are_followed():
    arc, large = (1, 1, 0.5, 0.5), 2**40
    callers = {MAIN: arc, SOLVE: arc}
    entry = (large, large, 1.0, 1.0, callers)
    entries = {("a.py", line, "f"): entry for line in range(3)}
    write_dump("in.part", {**entries, MAIN: (1, 1, 1.0, 1.0, callers), SOLVE: entry})
    run("profcat", "in.part", "out.dat")
    assert_merged_as_pstats("out.dat", ["in.part"])


def test_sharing_cannot_pose_as_a_huge_file():
    keys = [("a.py", line, "f") for line in range(3000)]
    write_dump("in.part", dict.fromkeys(keys, (1, 1, 1.0, 1.0, dict.fromkeys(keys, 1))))
    assert "limit" in run("proftop", "in.part", status=1).stderr


def test_a_caller_without_an_entry_gets_an_estimated_total():
    write_dump("in.part", {SOLVE: (1, 1, 3.0, 3.0, {MAIN: (1, 1, 3.0, 3.0)})})
    main = View("in.part")["main"]
    assert (main["total"], main["estimated"], main["calls"]) == (3 * SECOND, True, None)


def test_negative_times_are_zero_and_said_so_even_after_a_merge():
    write_dump("in.part", {MAIN: (1, 1, -0.5, 1.0, {}), SOLVE: (1, 1, 1.0, 1.0, {MAIN: 1})})
    run("profcat", "in.part", "out.dat")
    view = View("out.dat")
    assert view.total == SECOND
    assert "negative" in view.stderr


@pytest.mark.parametrize(
    "entries",
    [
        {MAIN: (1, 1, float("nan"), 1.0, {})},
        {MAIN: (1, 1, 1e300, 1.0, {})},
        {MAIN: (2**70, 1, 1.0, 1.0, {})},
        {MAIN: (1, 1, 1.0, 1.0)},
        {(1, 2, 3): (1, 1, 1.0, 1.0, {})},
        {"key": "value"},
        [1, 2, 3],
    ],
)
def test_other_marshal_data_is_refused(entries):
    write_dump("in.part", entries)
    assert "in.part: offset " in run("proftop", "in.part", status=1).stderr


def test_concatenated_dumps_do_not_pass_for_the_first():
    write_part("in.part")
    result = run("proftop", input=Path("in.part").read_bytes() * 2, status=1)
    assert "more data follows" in result.stderr


def test_files_of_format_version_1_open():
    view = View(DATA / "merged" / "version1-pstats.dat")
    assert view.parts == ["s.0.part", "s.2.part"]
    assert view.column("total") == {"main": 8 * SECOND, "solve": 6 * SECOND}
    assert view["solve"]["spread"]["self"]["max"] == 3 * SECOND

    mixed = DATA / "merged" / "version1-mixed.dat"
    assert View(mixed).edges["solve", "solve"]["calls"] == 3
    stacks = View("-m", "samples", mixed)
    assert (stacks.total, stacks["parse"]["total"], stacks["solve"]["self"]) == (102, 90, 1.5)
