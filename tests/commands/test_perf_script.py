"""perf script's text, from any version and with any fields."""

import gzip
import re
from pathlib import Path

import pytest
from perf_truth import EVENTS, PERF, libraries, nonzero, true_edges, truth
from support import CORPUS, View, needs_corpus, needs_demangler, run

SCRIPTS = CORPUS / "perf" / "script"


def sample(*frames, header="tide 100 5.000001: 10 cycles:", library="/app/tide"):
    lines = (f"\t{0x401000 + i:16x} {name}+0x8 ({library})\n" for i, name in enumerate(frames))
    return f"{header}\n{''.join(lines)}\n"


def view_of(text, *options):
    return View(*options, input=text.encode())


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("name", ["script.txt", "script-srcline.txt"])
def test_all_figures_are_exact(name, event):
    view = View("-m", event, PERF / name)
    assert view.stderr == ""
    assert view.column("self") == truth("self_period", event)
    assert view.column("total") == truth("inclusive_period", event)
    assert view.column("samples") == truth("self_samples", event)
    assert view.column("module") == libraries(event)
    assert view.edge_column("total") == true_edges(event)


@pytest.mark.parametrize("event", EVENTS)
def test_without_call_chains(event):
    view = View("-m", event, PERF / "script-no-callchain.txt")
    assert view.column("self") == nonzero(truth("self_period", event))
    assert view.edges == {}


def test_the_most_sampled_event_is_shown_and_named():
    faults = sample("load", header="tide 100 5.000001: 1 page-faults:")
    view = view_of(sample("solve", header="tide 100 5.000001: 9000 cpu-clock:pppH:") + 2 * faults)
    assert view.json["metric"] == {"name": "page-faults", "unit": "count"}
    assert "page-faults" in view.stderr
    assert "cpu-clock:pppH" in view.stderr


@pytest.mark.parametrize(
    ("header", "event", "weight"),
    [
        ("my worker 1 100 5.000001: 7 cycles:ppp:", "cycles:ppp", 7),
        (
            "my worker 1  99/100 [003] 5.000001123:          7 cpu/event=0x3c/:",
            "cpu/event=0x3c/",
            7,
        ),
        ("my worker 1 100 [003] 5.000001: cycles:", "cycles", 1),
        ("my worker 1 100 cycles:", "cycles", 1),
        ("my worker 1 100 [000] 5.000001: sched:sched_switch: a=1 ==> b", "sched:sched_switch", 1),
    ],
)
def test_headers(header, event, weight):
    view = view_of(sample("solve", "main", header=header), "--comm", "my worker 1", "--tid", 100)
    assert view.json["metric"]["name"] == event
    assert view.edge_column("total") == {("main", "solve"): weight}


@needs_demangler
def test_names():
    names = {
        "_ZN4tide5solveEid": "tide::solve",
        "_ZN4tide4Mesh6refine17h0123456789abcdefE": "tide::Mesh::refine",
        "_RNvCs1234_4tide4flux": "tide::flux",
        "void tide::step<int>(int, char const*) const": "tide::step<int>",
        "(anonymous namespace)::hidden": "(anonymous namespace)::hidden",
        "Table::operator()": "Table::operator()",
        "_Znwm@plt": "operator new@plt",
        "f": "f",
    }
    view = view_of(sample(*names, library="/opt/my app (2)/tide"))
    assert view.column("module") == dict.fromkeys(names.values(), "tide")


def test_unresolved_code_is_one_function_per_library():
    frames = [("1234", "/lib/a.so"), ("99ff", "/lib/a.so"), ("1234", "/lib/b.so")]
    view = view_of(
        "".join(f"t 1 5.000001: 1 cycles:\n\t{a} [unknown] ({b})\n\n" for a, b in frames)
    )
    assert {f["module"]: f["self"] for f in view.functions} == {"a.so": 2, "b.so": 1}


def test_self_cost_goes_to_the_function_that_inlined_code_is_in():
    view = view_of(
        "tide 100 5.000001: 10 cycles:\n"
        "\t1010 dot+0x10 (inlined)\n"
        "\t1010 solve+0x10 (/app/tide)\n"
        "\t2020 step+0x20 (inlined)\n"
        "\t2020 main+0x20 (/app/tide)\n"
        "\tffffffffffffffff [unknown] ([unknown])\n\n"
    )
    assert view.column("self") == {"dot": 0, "solve": 10, "step": 0, "main": 0}
    assert set(view.column("total").values()) == {10}
    assert set(view.column("module").values()) == {"tide"}
    assert set(view.edges) == {("main", "step"), ("step", "solve"), ("solve", "dot")}


def test_a_sample_without_frames_still_counts():
    assert view_of(sample("solve") + sample()).column("self") == {"solve": 10, "[unknown]": 10}


def test_selecting_and_splitting_threads():
    ids = {"a 1/1": 1, "b 1/2": 2, "a 3/3": 4}
    text = "".join(sample("f", header=f"{who} 5.000001: {n} cycles:") for who, n in ids.items())
    assert view_of(text, "--pid", 1).total == 3
    assert view_of(text, "--tid", "2,3").total == 6
    assert view_of(text, "--comm", "a", "--pid", 1).total == 1
    parts = view_of(text, "--by-thread").json["parts"]
    assert {part["name"]: part["total"] for part in parts} == {"-:1 a": 1, "-:2 b": 2, "-:3 a": 4}
    assert "no sample" in run("proftop", "--pid", 9, input=text.encode(), status=1).stderr


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\n\n").encode(),
        lambda text: text.replace("\n\n", "\n").encode(),
        lambda text: text.expandtabs().rstrip().encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: ("step 1: done\n12 files copied\n" + text).encode(),
    ],
)
def test_a_large_script_as_people_save_it(save):
    Path("in.txt").write_bytes(save((PERF / "script.txt").read_text() * 15))
    view = View("-m", "cpu-clock", "in.txt")
    assert view.stderr == ""
    assert view.edge_column("total") == {ends: 15 * n for ends, n in true_edges().items()}


def test_a_cut_line_is_an_error():
    text = sample("solve", "main").rstrip()[:-3]
    assert f"offset {len(text)}" in run("proftop", input=text.encode(), status=1).stderr


@needs_corpus
@pytest.mark.parametrize("path", sorted(SCRIPTS.glob("flamegraph/perf-*.txt")), ids=str)
def test_public_scripts_weigh_what_stackcollapse_says(path):
    folded = (path.parent / "results" / f"{path.stem}-collapsed-all.txt").read_text()
    expected = sum(int(line.split()[-1]) for line in folded.splitlines())
    # It loses a last sample that has no blank line after it.
    lost = not path.read_text().endswith("\n\n")
    metrics = View(path).json["metrics"]
    assert expected in [m["total"] - lost * m["total"] // m["samples"] for m in metrics]


@needs_corpus
@pytest.mark.parametrize(
    "path", sorted(p for p in SCRIPTS.glob("[is]*/*.txt") if p.stat().st_size), ids=str
)
def test_public_scripts_have_a_sample_for_each_header(path):
    headers = re.findall(r"^[^#\t\n].* \d+(/\d+)? .*\d\.\d+:", path.read_text(), re.MULTILINE)
    assert sum(metric["samples"] for metric in View(path).json["metrics"]) == len(headers)
