"""Trace events, as PyTorch and Chrome write them, and the attribution that all readers share."""

import collections
import gzip
import json
import random
from pathlib import Path

import pytest
from support import CORPUS, SECOND, Picture, View, needs_corpus, run, write_dump

US = 1000


def span(name, start, length, category="cpu_op", tid=1, **arguments):
    common = {"ph": "X", "cat": category, "name": name, "pid": 9, "tid": tid}
    return {**common, "ts": start, "dur": length, "args": arguments}


def launch(start, number, *kernels, tid=1, call="cudaLaunchKernel", category="cuda_runtime"):
    """A call, and kernels as (name, time). They run long after it."""
    events = [span(call, start, 1, category, tid, correlation=number)]
    return events + [span(k, 10**6, time, "kernel", 7, correlation=number) for k, time in kernels]


def write(events, path="trace.json"):
    Path(path).write_text(json.dumps({"schemaVersion": 1, "traceEvents": events}))
    return path


def test_kernels_go_under_their_call_and_what_was_open_then():
    events = [
        span("ProfilerStep#3", 0, 100, "user_annotation"),
        span("aten::mm", 10, 20),
        *launch(11, 1, ("gemm", 500)),
        *launch(40, 2, ("a", 5), ("b", 6), ("a", 7), call="cudaGraphLaunch"),
        *launch(12, 3, ("triton", 30), tid=2, call="cuLaunchKernel", category="cuda_driver"),
        span("cudaMemcpyAsync", 50, 3, "cuda_runtime", correlation=4),
        span("Memcpy HtoD", 60, 2, "gpu_memcpy", 7, correlation=4, bytes=4096),
        span("lost", 70, 9, "kernel", 7, correlation=99),
        span("ProfilerStep#3", 0, 999, "gpu_user_annotation", 7),
    ]
    view = View(write(events))
    assert view.edge_column("total") == {
        ("ProfilerStep", "aten::mm"): 500 * US,
        ("aten::mm", "cudaLaunchKernel"): 500 * US,
        ("cudaLaunchKernel", "gemm"): 500 * US,
        ("ProfilerStep", "cudaGraphLaunch"): 18 * US,
        ("cudaGraphLaunch", "a"): 12 * US,
        ("cudaGraphLaunch", "b"): 6 * US,
        ("cuLaunchKernel", "triton"): 30 * US,
        ("ProfilerStep", "cudaMemcpyAsync"): 2 * US,
        ("cudaMemcpyAsync", "Memcpy HtoD"): 2 * US,
        ("[no launcher]", "lost"): 9 * US,
    }
    assert (view["a"]["calls"], view["cudaGraphLaunch"]["calls"]) == (2, 1)
    assert View("-m", "bytes", "trace.json")["ProfilerStep"]["total"] == 4096
    step = View("-m", "cpu_time", "trace.json")["ProfilerStep"]
    assert (step["self"], step["total"]) == (76 * US, 100 * US)


def grow(generator, events, expected, stack, start, end):
    """Fills a stretch of time with nested spans and launches, and notes what each should total."""
    while end - start > 4 and generator.random() < 0.9:
        length = generator.randint(2, max(2, (end - start) // generator.choice([2, 50])))
        if length < 6 or len(stack) > 6:
            time = generator.randint(1, 99)
            events += launch(start, len(events) + 1, ("kernel", time))
            expected.update(dict.fromkeys(stack, time * US))
        else:
            name = f"op{generator.randrange(20)}"
            events.append(span(name, start, length, **{"External id": len(events)}))
            grow(generator, events, expected, [*stack, name], start, start + length)
        start += length


@pytest.mark.parametrize("seed", [1, 2])
def test_any_order_of_many_events(seed):
    generator, events, expected = random.Random(seed), [], collections.Counter()
    for start in range(0, 10**9, 10**5):
        if len(events) < 60_000:
            grow(generator, events, expected, [], start, start + 10**5)
    generator.shuffle(events)
    totals = View(write(events)).column("total")
    assert {name: total for name, total in totals.items() if name.startswith("op")} == expected


def test_timestamps_are_exact():
    """As doubles, these two would start at once and the shorter would be the inner one."""
    Path("trace.json").write_text(
        '[{"ph": "X", "name": "a", "ts": 1712195495519689.001, "dur": 0.002},'
        ' {"ph": "X", "name": "b", "ts": 1712195495519689.003, "dur": 1.5e-2}]'
    )
    view = View("trace.json")
    assert (view.column("total"), view.edges) == ({"a": 2, "b": 15}, {})


def test_backward_work_goes_under_its_forward_operator_or_else_the_waiting_thread():
    flow = {"cat": "fwdbwd", "name": "fwdbwd", "id": 5, "pid": 9}
    events = [
        {**flow, "ph": "f", "tid": 2, "ts": 112},
        span("evaluate_function: MmBackward0", 110, 20, tid=2),
        span("MmBackward0", 112, 10, tid=2),
        *launch(113, 1, ("gemm_back", 70), tid=2),
        span("AccumulateGrad", 140, 10, tid=2),
        *launch(141, 2, ("add", 3), tid=2),
        span("layer", 0, 50, "user_annotation"),
        span("aten::mm", 10, 20),
        {**flow, "ph": "s", "tid": 1, "ts": 10},
        span("backward", 100, 100, "user_annotation"),
    ]
    view = View(write(events))
    assert view.edges["aten::mm", "evaluate_function: MmBackward0"]["total"] == 70 * US
    assert (view["layer"]["total"], view["backward"]["total"]) == (70 * US, 3 * US)


def test_overlaps():
    """A range outlives the function that opened it, and an operator overshoots by rounding."""
    events = [
        span("a.py(1): __enter__", 0, 10, "python_function"),
        span("region", 8, 92, "user_annotation"),
        span("aten::mm", 50, 51),
        *launch(60, 1, ("gemm", 5)),
    ]
    assert View(write(events)).edges["region", "aten::mm"]["total"] == 5 * US
    assert View("-m", "cpu_time", "trace.json").total == 100 * US


def test_python_frames_are_the_functions_of_a_dump():
    step, forward = ("/app/train.py", 5, "step"), ("/env/site-packages/net/model.py", 20, "forward")
    copy = ("~", 0, "<method 'copy_' of 'torch._C.TensorBase' objects>")
    write_dump(
        "step.prof",
        {
            step: (1, 1, 1.0, 3.0, {}),
            forward: (1, 1, 1.5, 2.0, {step: (1, 1, 1.5, 2.0)}),
            (forward[0], 80, "forward"): (1, 1, 0.0, 0.0, {}),
            copy: (1, 1, 0.5, 0.5, {forward: (1, 1, 0.5, 0.5)}),
        },
    )
    names = ["train.py(5): step", "net/model.py(23): forward"]
    names.append("<built-in method copy_ of Tensor object at 0x7f12>")
    frames = [span(name, i, 100 - 2 * i, "python_function") for i, name in enumerate(names)]
    run("profcat", "step.prof", write([*frames, *launch(9, 1, ("gemm", 5))]), "-o", "out.dat")

    view = View("-m", "gpu_time", "out.dat")
    found = {(f["file"], f["line"], f["name"]) for f in view.functions if f["kind"] == "function"}
    assert found == {step, forward, copy}
    assert View("out.dat")["step"]["metrics"][1]["total"] == 3 * SECOND
    picture = Picture("out.dat")
    assert picture.label("forward")[2:4] == ["gpu_time: 100.00%  5.00 µs", "time: 66.67%  2.00 s"]
    assert ("step", "forward") in picture.edges
    assert "gemm" in picture.names


def test_a_node_stays_if_any_metric_keeps_it():
    events = [span("idle", 0, 1000), span("busy", 2000, 3), *launch(2001, 1, ("gemm", 5))]
    both = Picture("-m", "gpu_time", "-m", "cpu_time", write([*events, span("tiny", 3000, 1)]))
    assert both.names == ["busy", "cudaLaunchKernel", "gemm", "idle"]


def test_the_stacks_of_old_traces():
    stack = {"Call stack": "m.py(7): forward;t.py(3): <module>"}
    events = [span(name, 0, 9, "Operator", **stack) for name in ("aten::linear", "aten::mm")]
    view = View(write([*events, *launch(1, 1, ("gemm", 5), category="Runtime")]))
    path = ["<module>", "forward", "aten::linear", "aten::mm", "cudaLaunchKernel", "gemm"]
    assert set(view.edges) == set(zip(path, path[1:], strict=False))


def test_the_picture_shows_whose_each_kernel_is_and_keeps_names_short_and_apart():
    arguments = "Traits<" * 50 + "{}" + ">" * 50 + ", std::array<char*, 3ul>" * 30
    names = [f"void at::native::kernel<{arguments.format(op)}>(int)" for op in ("Add", "Mul")]
    events = [span("add", 0, 5), *launch(1, 1, (names[0], 5)), span("mul", 10, 5)]
    picture = Picture(write([*events, *launch(11, 2, (names[1], 5))]))
    calls = {tuple(picture.labels[a][:2]): b for a, b, _ in picture.links}
    for caller in ("Add", "Mul"):
        kernel = picture.nodes[calls["cudaLaunchKernel", f"in {caller.lower()}"]]
        assert caller in kernel["label"]
        assert len(kernel["label"]) < 200
        assert kernel["style"] != picture.node("add")["style"]


def test_ranks_merge_as_parts():
    for rank in range(3):
        write(launch(1, 1, ("gemm", rank + 1)), f"rank{rank}.json")
    assert View("rank*.json")["gemm"]["spread"]["self"]["max_part"] == "rank2.json"


def test_control_characters_bad_utf8_chatter_and_gzip():
    text = Path(write(launch(1, 1, ("NAME", 5)))).read_bytes().replace(b"NAME", b"a\x01\xff")
    for data in (text, gzip.compress(text), b"\xef\xbb\xbf" + text, b"[rank 0] saving\n" + text):
        assert View(input=data)["a \\xff"]["self"] == 5 * US


def test_a_trace_without_kernels_says_so():
    assert "has no kernels" in View(write([span("aten::mm", 0, 5)])).stderr
    assert View(write([span("paint", 0, 5, "blink")])).stderr == ""


def test_a_cut_trace_is_an_error():
    text = Path(write(launch(1, 1, ("gemm", 5)))).read_bytes()
    for length in range(40, len(text), 7):
        assert "offset" in run("proftop", input=text[:length], status=1).stderr


@needs_corpus
@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("simple", {"alpha": 14, "beta": 12, "gamma": 5, "epsilon": 4}),
        ("simple-partial-trailing-comma", {"alpha": 14, "beta": 12, "gamma": 5, "epsilon": 4}),
        ("out-of-order", {"A": 10, "B": 8, "C": 6}),
        ("too-many-end-events", {"alpha": 14, "beta": 12}),
        ("mismatched-name", {"alpha": 10}),
        ("only-begin-events", {"A": 2, "B": 1, "C": 0}),
        ("zero-duration-events", {"A": 10, "B": 0, "C": 0, "D": 0}),
        ("invalid-x-nesting", {"alpha": 10, "beta": 5}),
    ],
)
def test_public_trace_events(name, totals):
    view = View(CORPUS / "trace-event" / f"{name}.json")
    assert view.column("total") == {name: total * US for name, total in totals.items()}
