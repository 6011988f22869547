"""Records known_launches on a real GPU: check_on_gpu.py BUILD. It needs only Python itself."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

STEPS, BYTES = 5, 1 << 20


def view(build, path, metric):
    command = [build / "proftop", "-T", "json", "-m", metric, path]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def find(profile, name, kind):
    [found] = [f for f in profile["functions"] if name in f["name"] and f["kind"] == kind]
    return found


def check(build, path):
    command = [build / "profrec", "-o", path, "--split-at", "step", build / "tests/known_launches"]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode:
        return result.returncode
    profile = view(build, path, "gpu_time")
    kernels = {}
    for name, measured in json.loads(result.stdout).items():
        kernel = kernels[name] = find(profile, name, "kernel")
        print(f"{name}: {kernel['self']} ns recorded, {measured} ns between events")
        assert kernel["calls"] == (3 * STEPS if name == "graph_node" else STEPS)
        assert abs(kernel["self"] - measured) < 0.03 * measured
    assert len(profile["parts"]) == STEPS
    assert find(profile, "step", "range")["total"] == profile["total"]
    assert find(profile, "replay", "range")["total"] == kernels["graph_node"]["self"]
    assert find(profile, "cudaGraphLaunch", "api")["total"] == kernels["graph_node"]["self"]
    launched = kernels["flux"]["self"] + kernels["halo"]["self"]
    assert find(profile, "advect", "function")["total"] == launched
    assert find(profile, "transport", "range")["total"] == launched
    assert find(view(build, path, "bytes"), "HtoD", "memcpy")["self"] == STEPS * BYTES
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(check(Path(sys.argv[1]).resolve(), Path(folder) / "gpu.part"))
