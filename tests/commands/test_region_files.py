"""Flushes of ranks that were given one path."""

import os
import sys
from pathlib import Path

from support import BUILD, View, output_of, plain_build_only

FAILS_AND_TRIES_AGAIN = """
import ctypes, pathlib, resource, sys, time
library = ctypes.CDLL(sys.argv[1])
library.profkit_region_push(b"solve")
library.profkit_region_pop(b"solve")
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
assert library.profkit_region_flush(b"step") == -1
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
time.sleep(0.05)  # files are stamped by a coarser clock
pathlib.Path("step").write_text("a peer's")
assert library.profkit_region_flush(b"step") == 0
"""


@plain_build_only
def test_a_name_that_a_failed_flush_gave_up_may_become_a_peers():
    rank = {**os.environ, "OMPI_COMM_WORLD_RANK": "3"}
    output_of(sys.executable, "-c", FAILS_AND_TRIES_AGAIN, BUILD / "libprofkit.so", env=rank)
    assert Path("step").read_bytes() == b"a peer's"
    assert View("step.3").column("calls") == {"solve": 1}
