"""Every text format as people save it, under any path."""

import csv
import io
import re
import shutil
from pathlib import Path

import pytest
from support import DATA, View, run

BINARY = {".pprof", ".sleepy", ".sqlite"}
TEXT = [
    *(p for p in sorted([*DATA.glob("formats/*"), *DATA.glob("gpu/*")]) if p.suffix not in BINARY),
    *(
        DATA / "perf" / name
        for name in ["script.txt", "default.txt", "nochildren.txt", "quiet.txt"]
    ),
]
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "chatter": lambda text: ("Reading the mesh...\nsteps: 40\n  done [ok]\n" + text).encode(),
}


def figures(data):
    return View(input=data).json


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("path", TEXT, ids=[path.name for path in TEXT])
def test_saved_text_gives_the_clean_figures(path, way):
    assert figures(SAVED[way](path.read_text())) == figures(path.read_bytes())


@pytest.mark.parametrize("thousands", ["", ".", "\u202f"])
@pytest.mark.parametrize("name", [path.name for path in sorted(DATA.glob("gpu/*.csv"))])
def test_a_csv_with_semicolons_and_decimal_commas(name, thousands):
    def local(cell):
        if cell.isdigit():
            return f"{int(cell):,}".replace(",", thousands)
        return re.sub(r"^(\d+)\.(\d)", r"\1,\2", cell)

    path, saved = DATA / "gpu" / name, io.StringIO()
    rows = csv.reader(path.read_text().splitlines())
    csv.writer(saved, delimiter=";").writerows([local(cell) for cell in row] for row in rows)
    assert figures(saved.getvalue().encode("utf-8-sig")) == figures(path.read_bytes())


def test_whole_numbers_with_a_point_in_json():
    for path in [DATA / "gpu/kineto.json", *DATA.glob("formats/*json")]:
        pointed = re.sub(r'(": |\[|, )(\d+)(?=[],}])', r"\1\2.0", path.read_text())
        assert figures(pointed.encode()) == figures(path.read_bytes())


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
@pytest.mark.parametrize("folder", ["my run", "run[1]", "(a) {b}", "größe 計算", "-x", "a\\b"])
def test_paths(folder, locale, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    Path(folder).mkdir()
    for name in ["tide.folded", "tide.sleepy"]:
        shutil.copy(DATA / "formats" / name, f"{folder}/{folder}.{name}")
    shutil.copy(DATA / "gpu/nsight.sqlite", f"{folder}/{folder}.db")
    paths = sorted(f"./{path}" for path in Path(folder).iterdir())
    run("profcat", *paths, f"./{folder}/{folder}.dat")
    assert View("-m", "samples", f"./{folder}/{folder}.dat").parts == [paths[1][2:]]
    Path("run1").mkdir()
    Path("run1/other.folded").write_text("a;b 1\n")
    assert View("-m", "samples", f"./{folder}/*.folded").total == 100
