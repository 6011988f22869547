"""Files that a released profcat wrote. Every later release must open them: never make them anew."""

import pstats

import pytest
from support import DATA, View

MERGED = DATA / "merged"
# The run that tests/data/formats holds, in hundredths.
SELF = {"main": 10, "solve": 20, "flux": 60, "write": 10}
TOTAL = {"main": 100, "solve": 65, "flux": 60, "write": 25}


@pytest.mark.parametrize("name", ["version1-kinds.dat", "parts-1-kinds.dat"])
def test_arcs_stacks_traces_gauges_and_labels(name):
    arcs, stacks = (View("-m", metric, MERGED / name) for metric in ["Ir", "samples"])
    assert arcs.column("self") == stacks.column("self") == SELF
    assert arcs.column("total") == stacks.column("total") == TOTAL
    assert (arcs["flux"]["calls"], arcs["flux"]["module"]) == (4, "tide")
    assert (arcs.parts, arcs.json["labels"]) == (["formats/tide.callgrind"], {"grid": "512"})
    assert all(edge["estimated"] for edge in stacks.edges.values())

    trace = View("-m", "gpu_time", MERGED / name)
    assert (trace["flux()"]["kind"], trace["flux()"]["self"]) == ("kernel", 9)
    assert trace.edges["step", "cudaLaunchKernel"]["total"] == 13
    gauge = View("-m", "speed", MERGED / name)["flux"]
    assert (gauge["calls"], gauge["min"], gauge["max"]) == (3, 512 * 2**20, 200 * 2**30)


def test_a_merged_file_behind_a_converted_dump():
    path = MERGED / "version1-converted.prof"
    assert View(path).column("total") == {name: cost * 10**7 for name, cost in TOTAL.items()}
    assert View(path).parts == ["formats/tide.sleepy"]
    assert pstats.Stats(str(path)).total_tt == pytest.approx(1)


def test_a_filtered_file():
    view = View(MERGED / "version1-filtered.dat")
    assert view.column("self") == {"main": 3 * 10**8, "flux": 6 * 10**8, "write": 10**8}
