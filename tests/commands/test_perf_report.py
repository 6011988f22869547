"""perf report's text gives what its form holds of the recording, and no more."""

import re
from pathlib import Path

import pytest
from perf_truth import EVENTS, PERF, libraries, nonzero, table, true_edges, truth
from support import CORPUS, Picture, View, needs_corpus, run

COMMANDS = {row["file"]: row["command"] for row in table("COMMANDS.tsv")}
PARTIAL = re.compile(r"filter-|percent-limit|widths|quiet|sort-comm-dso\.txt|sort-srcline")
WHOLE = [name for name in COMMANDS if not PARTIAL.match(name)]
WITH_CHAINS = [name for name in WHOLE if "-g none" not in COMMANDS[name]]
REST, HIDDEN = "[not in the report]", "[frames not shown]"

HEADER = """\
# Samples: 1K of event 'cycles'
# Event count (approx.): 1000000
#
# Overhead  Command  Shared Object  Symbol
# ........  .......  .............  ......
#
"""


def row(percent, symbol, library="tide"):
    return f"  {percent:7.2f}%  tide     {library:13}  [.] {symbol}\n"


def view_of(text, *options):
    return View(*options, input=text.encode())


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("name", WHOLE)
def test_a_report_agrees_with_the_recording(name, event):
    view = View("-m", event, PERF / name)
    assert view.stderr == ""
    assert view.total == sum(truth("self_period", event).values())
    rounding = round(view.total * 0.0001)
    exact = "period" in COMMANDS[name].replace(",period,", " period ")
    assert nonzero(view.column("self")) == pytest.approx(
        nonzero(truth("self_period", event)), abs=0 if exact else rounding
    )
    totals = truth("inclusive_period", event)
    for function in view.functions:
        if function["total"] is not None and function["name"] != HIDDEN:
            assert function["total"] <= totals[function["name"]] + 2 * rounding
        if "--no-children" not in COMMANDS[name]:
            assert function["total"] == pytest.approx(totals[function["name"]], abs=2 * rounding)
        if function["self"] and function["module"]:
            assert function["module"] == libraries(event)[function["name"]]


@pytest.mark.parametrize("name", WITH_CHAINS)
def test_chains_give_the_calls_in_any_style_and_order(name):
    view = View(PERF / name)
    found = {ends: total for ends, total in view.edge_column("total").items() if HIDDEN not in ends}
    expected = true_edges()
    assert all(total <= expected[ends] + view.total * 0.0003 for ends, total in found.items())
    if name == "g-graph-5-caller.txt":
        assert found["dispatch", "heavy"] == pytest.approx(54054054, rel=0.001)
    elif "fractal" in name:
        assert found.keys() == expected.keys()
        assert found["main", "caller_a"] == pytest.approx(expected["main", "caller_a"], rel=0.001)
    else:
        assert found == pytest.approx(expected, abs=view.total * 0.0003)


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("name", ["g-folded-0-caller-period.txt", "g-graph-0-caller-period.txt"])
def test_the_exact_forms_are_exact(name, event):
    view = View("-m", event, PERF / name)
    assert view.column("total") == truth("inclusive_period", event)
    assert view.edge_column("total") == true_edges(event)
    assert not any(view.edge_column("estimated").values())


def test_a_flat_summary_invents_neither_totals_nor_calls():
    view = View(PERF / "nochildren-n-period.txt")
    assert set(view.column("total").values()) == {None}
    assert view.edges == {}
    assert {m["name"]: m["samples"] for m in view.json["metrics"]} == {
        event: sum(truth("self_samples", event).values()) for event in EVENTS
    }


def test_what_a_threshold_hid_is_shown_as_such():
    view = View(PERF / "percent-limit.txt")
    shown = {"heavy": 54054054, "over": 13013013, "recurse": 12012012}
    assert view.column("self") == {**shown, REST: 128128128 - sum(shown.values())}
    view = View(PERF / "g-graph-5-caller.txt")
    assert view.edges[HIDDEN, "rare"]["total"] == pytest.approx(1001001, rel=0.01)
    assert view.edges["main", "caller_a"]["estimated"]


def test_filters():
    worker = {"light": 6006006, "(anonymous namespace)::hidden": 6006006}
    assert View(PERF / "filter-relative.txt").column("self") == worker
    assert View(PERF / "filter-absolute.txt").column("self") == {**worker, REST: 116116116}
    view = View(PERF / "filter-dso.txt")
    assert view["heavy"]["module"] == "small"
    assert view[REST]["self"] == 3003003
    assert View("--comm", "my worker 1", PERF / "filter-absolute.txt").column("self") == worker


def test_reports_without_symbols_or_with_cut_ones():
    by_library = {"small": 125125125, "[kernel.kallsyms]": 3003003}
    assert View(PERF / "sort-comm-dso.txt").column("self") == by_library
    assert View(PERF / "widths.txt")["(anonymous names"]["self"] == 6006006
    assert View(PERF / "sort-srcline.txt")["heavy"]["self"] == 54054054


def test_events_without_a_header_stay_apart():
    for number, event in enumerate(EVENTS, 1):
        view = View("-m", f"event {number}", PERF / "quiet.txt")
        assert view.column("self") == nonzero(truth("self_period", event))
    assert View(PERF / "quiet.txt").json["metric"]["name"] == "event 1"


def test_a_group_of_unlike_events_has_only_shares():
    text = (PERF / "group-nochildren.txt").read_text().replace("task-clock", "cycles")
    view = view_of(text, "-m", "cycles")
    assert view.json["metric"]["unit"] == "percent"
    assert view["heavy"]["self"] == pytest.approx(41.41, abs=0.011)


def test_selecting_and_splitting_threads():
    report = PERF / "sort-pid-symbol-dso-chains.txt"
    view = View("--comm", "my worker 1", report)
    assert view.total == view["worker"]["total"] == 12012012
    assert View("--tid", 25508, report).total == 116116116
    parts = View("--by-thread", report).json["parts"]
    assert [part["total"] for part in parts] == [116116116, 12012012]
    assert parts[1]["name"].endswith(" my worker 1")
    assert "no thread ids" in run("proftop", "--tid", 1, PERF / "n.txt", status=1).stderr


def test_reports_merge_with_each_other_and_with_script_text():
    view = View(PERF / "g-folded-0-caller-period.txt", PERF / "script.txt", PERF / "period.txt")
    assert view.column("self") == {name: 3 * value for name, value in truth("self_period").items()}
    assert view["main"]["total"] == pytest.approx(3 * 116116116, rel=0.0001)


def test_the_interactive_view():
    view = view_of(
        "Samples: 4K of event 'cycles:u', Event count (approx.): 2000\n"
        "  Children      Self  Command  Shared Object  Symbol\n"
        "-  100,00%    20,00%  tide     tide           [.] main              ◆\n"
        "   - 80,00% main                                                    ▒\n"
        "      - 60,00% step                                                 ▒\n"
        "           solve                                                    ▒\n"
        "      + 20,00% load                                                 ▒\n"
        "+   60,00%     0,00%  tide     tide           [.] step              ▒\n"
        "+   60,00%    60,00%  tide     tide           [.] solve             ▒\n"
        "    20,00%    20,00%  tide     libc.so.6      [.] load              ▒\n"
    )
    assert view.column("self") == {"main": 400, "step": 0, "solve": 1200, "load": 400}
    calls = {("main", "step"): 1200, ("step", "solve"): 1200, ("main", "load"): 400}
    assert view.edge_column("total") == calls


def test_a_period_that_overruns_its_column():
    view = view_of(
        "# Overhead        Period  Command  Symbol\n"
        "# ........  ............  .......  ......\n"
        "    75.00%  30000000000000  a  b     [.] solve\n"
        "    25.00%  10000000000000  tide     [.] load\n",
        "--comm",
        "a  b",
    )
    assert view.column("self") == {"solve": 30 * 10**12}


def test_unresolved_code_is_one_function_per_library():
    rows = [(50, "0x0000000000001234", "a.so"), (20, "0x00000000000099ff", "a.so"), (30, "0x12")]
    view = view_of(HEADER + "".join(row(*each) for each in rows))
    found = {(f["name"], f["module"]): f["self"] for f in view.functions}
    assert found == {("[unknown]", "a.so"): 700000, ("[unknown]", "tide"): 300000}


def test_inlined_frames_take_no_self_cost_and_long_names_match():
    name = "f<" + "x" * 1100 + ">"
    chain = f"100.00% main;{name[:1023]};dot (inlined)\n"
    view = view_of(HEADER + row(100, name) + chain)
    assert view.column("self") == {"main": 0, name: 1000000, "dot": 0}
    assert view.edges[name, "dot"]["total"] == 1000000


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\n\n"),
        lambda text: "step 1 done\n12 files copied\n50% there\n" + text + "real 0m1.2s\n",
        lambda text: "".join("    " + line for line in text.splitlines(keepends=True)),
        lambda text: re.sub(r" +\n", "\n", text).rstrip("\n"),
        lambda text: re.sub(r"(\d)\.(\d\d%)", r"\1,\2", text),
    ],
)
@pytest.mark.parametrize(
    "name", ["default.txt", "g-flat-callee-nochildren.txt", "hierarchy.txt", "quiet.txt"]
)
def test_a_report_as_people_save_it(name, change):
    text = (PERF / name).read_text()
    assert view_of(change(text)).json == view_of(text).json


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + row(60, "solve") + "40.00% tide tide [.] load\n", "line 8: the row does not fit"),
        (HEADER + row(60, "solve") + row(60, "load"), "more than 100%"),
        (HEADER + row(60, "solve").replace("[.]", "[?]"), "line 7: the row does not fit"),
        (HEADER, "no line is a row"),
        ("  10.00%  90.00%  tide  tide  [.] solve\n", "cannot be told apart"),
        ("  9.00%  9.00%  1.00%  1.00%  tide  tide  [.] solve\n", "cannot be told apart"),
    ],
)
def test_what_cannot_be_read_is_refused(text, message):
    Path("report.txt").write_text(text)
    assert message in run("proftop", "report.txt", status=1).stderr


def test_a_flat_summary_is_drawn_by_library():
    picture = Picture(PERF / "nochildren-flat.txt")
    assert picture.edges == {}
    kernel = ["do_user_addr_fault", "inode_free_by_rcu", "mas_walk"]
    assert picture.groups["[kernel.kallsyms]  (2.34%)"] == kernel
    assert "heavy" in picture.groups["small  (97.66%)"]


@needs_corpus
@pytest.mark.parametrize(
    ("name", "function", "percent", "caller"),
    [
        ("legale_hashtable-linux-kernel", "array_get_by_key", 14.85, None),
        ("tidesdb_tidesdb", "bloom_filter_add", 27.82, "benchmark_bloom_filter"),
        ("epickrram_lock-contention", "Lcom/epickrram/sync/Writer;::run", 99.79, None),
        ("raymond-w-ko_dullahan", "start_thread", 0, "__GI___clone3"),
        ("smarr_ReBench", None, 7.20, None),
        ("ekarpp_digraph_shortest_even_cycle", None, None, None),
    ],
)
def test_public_reports(name, function, percent, caller):
    path = CORPUS / "perf" / "report-public" / f"{name}.txt"
    view = View(path)
    count = re.search(r"approx.\): (\d+)", path.read_text())
    assert view.total == (int(count[1]) if count else 100)
    shares = {name: 100 * value / view.total for name, value in view.column("self").items()}
    if function:
        assert shares[function] == pytest.approx(percent, abs=0.011)
    elif percent:
        assert pytest.approx(percent, abs=0.011) in shares.values()
    assert not caller or (caller, function) in view.edges
