"""Folded stacks, clean and as people really save them."""

import random
from collections import Counter

import pytest
from support import CORPUS, DATA, View, needs_corpus, run

CLEAN = "main;solve 3\nmain;lóad 1\nmain 2\n"


def view(text, *arguments):
    return View(*arguments, input=text if isinstance(text, bytes) else text.encode())


def error(text):
    return run("proftop", input=text.encode(), status=1).stderr


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace(" ", "\t"),
        CLEAN.rstrip(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        "# taken on node 12\n// with 4\n" + CLEAN,
        "py-spy> Sampling; press Control-C to exit.\npy-spy> Samples: 6 Errors: 1\n" + CLEAN,
        "Starting the solver\nresidual = 0.25\n" * 100 + CLEAN,
        "\x1b[1;32mStarting\x1b[0m\ndt = 0.1; steps = 5\n" + CLEAN,
    ],
    ids=range(12),
)
def test_saved_forms_give_the_clean_result(text):
    result = view(text)
    assert result.column("self") == {"solve": 3, "main": 2, "lóad": 1}
    assert not result.stderr


def test_a_line_that_could_be_output_or_a_stack_needs_a_decision():
    text = "Running step 5\n" + CLEAN
    assert "line 1" in error(text)
    assert "line 1" in error("Finished; steps taken 5\n" + CLEAN)
    assert view(text, "-f", "collapse").total == 11
    assert view("GC Thread 5\nGC Thread;mark 1\n").total == 6


def test_a_differential_file_is_not_misread():
    assert "two numbers" in error("main;a 1 2\nmain;b 3 4\n")


@pytest.mark.parametrize(
    "line", ["main;flux\n", "a;b 1,5\n", "a 1,5\n", "a;b -1\n", "a;b 1e30\n", "ma"]
)
def test_a_damaged_line_is_an_error_that_names_it(line):
    assert "line 4" in error(CLEAN + line)


def test_other_lines_among_the_stacks_are_skipped_and_reported():
    result = view(CLEAN + "Done.\n")
    assert result.total == 6
    assert "line 4" in result.stderr


@pytest.mark.parametrize(
    "text", ["Notes on chapter 3\nIt was late.\n", "a;b;c\n1;2;3\n", '{"a": 1}', "\n\n"]
)
def test_other_text_is_not_taken_for_stacks(text):
    assert "offset 0" in error(text)


def test_fractions_add_up_exactly():
    assert view("a;b 0.1\n" * 10 + "a;c 2\na;d 1e-07\n").column("self") == {
        "a": 0,
        "b": 1,
        "c": 2,
        "d": 1e-07,
    }
    assert "63 bits" in error("a;b 9223372036854775807\na;c 1\n")


def test_py_spy_frames_are_functions_not_lines():
    result = view(
        "<module> (run (x86)/s.py:9);f (s.py:3) 1\n"
        "<module> (run (x86)/s.py:8);f (s.py:4);f (s.py);g (int) 2\n"
        " 4\n"
    )
    assert {(f["name"], f["file"], f["total"]) for f in result.functions} == {
        ("<module>", "run (x86)/s.py", 3),
        ("f", "s.py", 3),
        ("g (int)", None, 2),
        ("[no frames]", None, 4),
    }


def test_python_sampler_frames_are_functions_not_lines():
    result = View(DATA / "pstats" / "python3.15-sampling.collapse")
    assert result["burn"]["file"] == "s.py"
    assert result["rec"]["total"] + result.edges["main", "burn"]["total"] == result["burn"]["self"]


@pytest.mark.parametrize("order", [sorted, list])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_large_file_agrees_with_counting(order, encoding):
    generator = random.Random(1)
    names = ["a", "ab", "abc", "b c", "é𝛑"]
    stacks = [generator.choices(names, k=generator.randrange(2, 12)) for _ in range(20_000)]
    text = "".join(order(";".join(stack) + " 1\r\n" for stack in stacks))
    result = view(text.encode(encoding))
    assert result.column("self") == Counter(stack[-1] for stack in stacks)
    assert result.column("total") == Counter(name for stack in stacks for name in set(stack))


def test_a_line_longer_than_the_buffer():
    assert len(view(";".join(f"frame{i}" for i in range(60_000)) + " 1\n").functions) == 60_000
    assert "limit" in error("a;" * 100_000 + "b 1\n")
    assert "limit" in error("a;" + "x" * (2 << 20) + " 1\n")


@needs_corpus
def test_public_files_give_the_sum_of_their_weights():
    paths = [*CORPUS.glob("collapse/*"), *CORPUS.glob("gprof2dot/collapse/*")]
    paths += CORPUS.glob("perf/script/*/results/*")
    assert paths
    for path in paths:
        text = path.read_text("utf-16" if "utf16" in path.name else "latin-1")
        words = [line.split()[-1] for line in text.splitlines() if line.strip()]
        if words:
            assert View(path).total == sum(int(word) for word in words if word.isdigit()), path


@pytest.mark.parametrize("text", ["fn=main\n16 20\n+1 3\n-2 7\n0x80 5\n", "a\tb\t1\nc\td\t2\n"])
def test_rows_of_numbers_are_not_stacks(text):
    assert "not a profile" in run("proftop", input=text.encode(), status=1).stderr
