"""Input past the limits of profkit-formats(7) is refused, within 2 GB of address space."""

import gzip
import os
import resource
import struct
import subprocess
import zipfile
from pathlib import Path

import perf_file
import pytest
from support import DATA, View, run

MIB = 1 << 20


def cap():
    if not os.environ.get("PROFKIT_SANITIZE"):
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))


def refusal(data):
    Path("in").write_bytes(data)
    message = run("proftop", "in", status=1, preexec_fn=cap, timeout=60).stderr
    assert message.startswith("proftop: in: ")
    assert "out of memory" not in message
    return message


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, body):
    return varint(number << 3 | 2) + varint(len(body)) + body


def pprof(inlined, samples):
    """Location 1 has many inlined frames, and each sample is a list of locations."""
    return b"".join(
        [
            field(1, b"\x08\x01\x10\x01"),
            *(field(2, field(1, locations) + b"\x10\x01") for locations in samples),
            field(4, b"\x08\x01" + field(4, b"\x08\x01") * inlined),
            field(5, b"\x08\x01\x10\x01") + field(6, b"") + field(6, b"f"),
        ]
    )


def stacks(depth):
    chain = b",".join([b"0"] * depth)
    return {
        "collapse": b";".join([b"f"] * depth) + b" 1\n",
        "dtrace": b"  a`f\n  1\n" + b"  a`f\n" * depth + b"  1\n",
        "json": b'{"functions":[{"name":"f"}],"events":[{"callchain":[%s],"cost":[1]}]}' % chain,
        "speedscope": b'{"shared":{"frames":[{}]},"profiles":[{"samples":[[%s]],"weights":[1]}]}'
        % chain,
        "pprof": pprof(1, [b"\x01" * depth]),
        "cpuprofile": b'{"head":'
        + b'{"functionName":"f","hitCount":1,"children":[' * depth
        + b"]}" * depth
        + b"}",
    }


@pytest.mark.parametrize("name", stacks(1))
def test_the_depth_of_a_stack(name):
    assert View(input=stacks(100_000)[name]).total
    assert "limit of 100000 frames" in refusal(stacks(100_001)[name])


@pytest.mark.parametrize(
    "template",
    [
        b"a;%s 1\n",
        b"events: Ir\nfn=%s\n1 1\n",
        b'{"traceEvents":[{"ph":"X","ts":1,"dur":1,"name":"%s"}]}',
        b'{"nodes":[{"id":1,"hitCount":1,"callFrame":{"functionName":"%s"}}]}',
    ],
)
def test_the_length_of_a_name(template):
    assert View(input=template % (b"x" * MIB)).total
    assert "limit of 1 MiB" in refusal(template % (b"x" * (MIB + 1)))


@pytest.mark.parametrize("start", [b'{"traceEvents":', b'{"functions":'])
def test_nesting(start):
    assert "limit of 250000 levels" in refusal(start + b"[" * 300_000)


def test_xml_neither_nests_nor_expands():
    start = b"<profile><call_tree>1</call_tree>"
    assert "nested deeper" in refusal(start + b'<a id="1">' * 100_000)
    assert "undefined entity" in refusal(b'<!DOCTYPE p [<!ENTITY a "b">]>\n' + start + b"&a;")


def test_a_line_without_end():
    assert "limit of 64 MiB" in refusal(gzip.compress(b"a;b 1\n" + b"x" * 65 * MIB, 1))


@pytest.mark.parametrize("packer", ["gzip", "zstd"])
def test_compressed_data_that_expands_without_end(packer):
    def pack(data):
        return subprocess.check_output([packer, "-9c"], input=data)

    comments = pack(b"#" * 32 * MIB + b"\n")
    assert "limit of 1000 times" in refusal(pack(b"a;b 1\n" * 50_000) + comments * 300)


def test_a_zip_entry_that_expands_without_end():
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("Symbols.txt", bytes(513 * MIB))
    assert "limit of 512 MiB" in refusal(Path("a.zip").read_bytes())


def test_inlined_frames_cannot_pose_as_a_huge_file():
    assert "limit of 64 times" in refusal(pprof(90_000, [b"\x01"] * 100_000))


HUGE = struct.pack("<I", 2**31 - 1)


@pytest.mark.parametrize(
    "data",
    [
        b"{)\x03u" + HUGE,
        b"{(" + HUGE,
        field(1, b"\x08\x01\x10\x01") + b"\x32" + varint(2**40),
        b"\x89PROFPTS\x01" + struct.pack("<4I", 500 * MIB, 8, 0, 0) + bytes(8),
        b"\x89PROFPTS\x01" + struct.pack("<4I", 8, 2**31, 2**31, 0),
        b"PERFILE2" + perf_file.words(104, 144, 104, 2**40, 104, 2**40, 0, 0, 0, 0, 0, 0),
        b"\x28\xb5\x2f\xfd\x00\xa8\x01\x00\x00",
    ],
    ids=["string", "tuple", "pprof", "shape", "times", "perf", "zstd-window"],
)
def test_a_length_that_the_file_cannot_back(data):
    assert refusal(data)


def test_a_database_is_only_read():
    data = (DATA / "gpu/nsight.sqlite").read_bytes()
    with_log = data[:18] + b"\2\2" + data[20:]
    Path("in").write_bytes(with_log + bytes(MIB))
    assert View("in").total == View(input=data).total
    assert [path.name for path in Path().iterdir()] == ["in"]
    assert Path("in").read_bytes() == with_log + bytes(MIB)


@pytest.mark.parametrize("path", sorted(DATA.glob("found/*")), ids=str)
def test_what_the_fuzzers_found(path):
    """Each is named after its format and its exit status."""
    name, status, *_ = path.name.split(".")
    for command in ["proftop", "prof2dot"]:
        run(command, "-f", name, path, status=int(status))


def test_costs_that_are_left_out_cannot_pose_as_a_huge_file():
    events = " ".join(f"e{i}" for i in range(256))
    functions = "".join(f"fn={i}\n1\n" for i in range(100_000))
    assert "more costs than bytes" in refusal(f"events: {events}\n{functions}".encode())
