"""Runs the tests in tests/page/, which open prof2html's pages in Chromium."""

import os
import shutil
import subprocess

import pytest
from support import BUILD, ROOT, output_of, plain_build_only

HAS_TOOLS = (
    shutil.which("node")
    and int(output_of("node", "-p", "parseInt(process.versions.node)")) >= 20
    and shutil.which(os.environ.get("PROFKIT_CHROMIUM", "chromium"))
    and (ROOT / "node_modules" / "playwright-core").is_dir()
)


@plain_build_only
@pytest.mark.skipif(not HAS_TOOLS, reason="needs Chromium, Node.js 20 and scripts/install-npm")
@pytest.mark.parametrize(
    "script", sorted((ROOT / "tests" / "page").glob("*.test.js")), ids=lambda path: path.name
)
def test_in_chromium(script):
    environment = {**os.environ, "PROFKIT_BUILD": str(BUILD)}
    command = ["node", "--test-reporter=spec", script]
    assert subprocess.run(command, env=environment, check=False).returncode == 0
