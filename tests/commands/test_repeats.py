"""A part that is also within a merged input counts once, and nothing else is lost over it."""

import os
import subprocess
from pathlib import Path

import pytest
from support import View, run


@pytest.fixture(autouse=True)
def parts(in_scratch_directory):
    Path("a").write_text("main;f;g 1\nmain;f 2\n")
    Path("b").write_text("main;f 10\n")
    Path("c").write_text("main;h 100\n")
    run("profcat", "a", "b", "sum")


@pytest.mark.parametrize(
    ("options", "total"),
    [(["--hide", "g"], 13), (["--exclude", "g"], 12), (["--group-by", "file"], 13)],
)
def test_a_filter_does_not_make_a_part_count_twice(options, total):
    view = View("sum", "a", *options)
    assert (view.total, view.parts) == (total, ["a", "b"])
    assert "counts once" in view.stderr


def test_a_filter_does_not_hide_that_merged_inputs_share_a_part():
    run("profcat", "--keep-parts", "a", "c", "kept")
    result = run("profcat", "--hide", "g", "sum", "kept", "out", status=1)
    assert "would count twice" in result.stderr


def test_a_filtered_namesake_with_other_figures_counts():
    Path("a").write_text("main;f;g 1000\n")
    view = View("sum", "a", "--hide", "g")
    assert (view["f"]["self"], view.parts) == (1013, ["a", "a", "b"])


def test_standard_input_is_not_skipped_for_having_been_read():
    result = run("profcat", "--skip-bad", "sum", "a", "-", "out", input=b"main 5\n", status=1)
    assert "standard input cannot be read again" in result.stderr
    assert not Path("out").exists()


def test_a_named_pipe_is_not_waited_for_twice():
    os.mkfifo("pipe")
    with subprocess.Popen(["cp", "c", "pipe"]):
        result = run("profcat", "sum", "a", "pipe", "out", status=1, timeout=60)
    assert "pipe cannot be read again" in result.stderr
