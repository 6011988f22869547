"""An installed copy, used from outside the tree, and its manual."""

import os
import re
from pathlib import Path

import pytest
from support import BUILD, ROOT, output_of, plain_build_only, run, write_part

EXAMPLE = ROOT / "examples" / "hottest.c"
HOTTEST = "solve: 3000000000 of 4000000000 ns\n"


@pytest.fixture
def prefix():
    """Installed, and then moved: nothing may depend on the prefix."""
    output_of("cmake", "--install", BUILD, "--prefix", "first")
    write_part("s.0.part")
    return Path("first").rename("moved").resolve()


def declared_functions():
    headers = "".join(path.read_text() for path in (ROOT / "include" / "profkit").iterdir())
    return set(re.findall(r"\b(profkit_\w+)\(", headers))


@plain_build_only
def test_pkg_config(prefix):
    [package] = prefix.rglob("profkit.pc")
    library = package.parents[1]
    environment = {**os.environ, "PKG_CONFIG_PATH": str(package.parent)}

    def flags(*options):
        return output_of("pkg-config", *options, "profkit", env=environment).split()

    output_of("cc", EXAMPLE, "-o", "shared", *flags("--cflags", "--libs"), f"-Wl,-rpath,{library}")
    assert output_of("./shared", "s.*.part") == HOTTEST
    for path in library.glob("*.so*"):
        path.unlink()
    output_of("cc", EXAMPLE, "-o", "static", *flags("--cflags", "--libs", "--static"))
    assert output_of("./static", "s.*.part") == HOTTEST
    assert "solve" in output_of(prefix / "bin" / "proftop", "s.0.part")


@plain_build_only
@pytest.mark.parametrize("target", ["profkit", "profkit_static"])
def test_cmake_package(prefix, target):
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(user C)\nfind_package(profkit REQUIRED)\n"
        f'add_executable(user "{EXAMPLE}")\ntarget_link_libraries(user profkit::{target})\n'
    )
    output_of("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", "build")
    assert output_of("build/user", "s.*.part") == HOTTEST


@plain_build_only
def test_the_library_exports_what_the_headers_declare():
    symbols = output_of("nm", "-D", "--defined-only", "-j", BUILD / "libprofkit.so")
    assert set(re.findall(r"(\w+)@@PROFKIT_", symbols)) == declared_functions()


def test_the_manual_has_every_function():
    page = (ROOT / "man" / "profkit.3").read_text()
    assert declared_functions() <= set(re.findall(r"profkit_\w+", page))


@pytest.mark.parametrize("command", ["profcat", "prof2dot", "proftop", "profrec"])
def test_the_manual_has_every_option(command):
    pages = "".join((ROOT / "man" / f"{name}.1").read_text() for name in {command, "profcat"})
    options = re.findall(r"--[a-z-]+", run(command, "--help").stdout.decode())
    assert [option for option in options if option not in pages.replace("\\-", "-")] == []
