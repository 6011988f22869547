"""Neither the number of threads nor the order or grouping of inputs changes a result."""

import random
import subprocess
from pathlib import Path

import pytest
from generate import write_parts
from support import BUILD, DATA, View, run


def merged(*arguments):
    return run("profcat", "-o", "-", *arguments).stdout


@pytest.fixture(params=["pstats", "mixed"])
def parts(request):
    names = write_parts(1, 40)
    generator = random.Random(2)
    for index in range(20 if request.param == "mixed" else 0):
        stacks = (";".join(generator.choices("abcde", k=5)) for _ in range(20))
        weight = generator.choice(["1", "2", "0.5", "1.25"])
        Path(f"s.{index}.part").write_text("".join(f"{stack} {weight}\n" for stack in stacks))
        names.append(f"s.{index}.part")
    return names


def test_any_order_and_thread_count_gives_the_same_bytes(parts):
    expected = merged("-j", 1, *parts)
    for threads in (2, 3, 8, 100):
        random.Random(threads).shuffle(parts)
        assert merged("-j", threads, *parts) == expected


def test_any_grouping_gives_the_same_bytes(parts):
    expected = merged(*parts)
    for seed in range(4):
        random.Random(seed).shuffle(parts)
        Path("a.dat").write_bytes(merged(*parts[:5]))
        Path("b.dat").write_bytes(merged("a.dat", *parts[5:15]))
        Path("c.dat").write_bytes(merged(*parts[15:30]))
        assert merged("-j", seed + 1, "b.dat", "c.dat", *parts[30:]) == expected


@pytest.mark.parametrize("command", [["prof2dot"], ["proftop", "-T", "json"]])
def test_views_do_not_depend_on_threads(parts, command):
    assert run(*command, "-j", 1, *parts).stdout == run(*command, "-j", 7, *parts).stdout


def test_bad_parts_are_reported_in_order(parts):
    bad = ["p.7.part", "p.8.part", "p.30.part"]
    for name in bad:
        Path(name).write_bytes(Path(name).read_bytes()[:500])
    expected = merged(*(name for name in parts if name not in bad))
    for threads in (1, 2, 8):
        assert "p.7.part" in run("profcat", "-j", threads, *parts, "out.dat", status=1).stderr
        result = run("profcat", "-j", threads, "--skip-bad", "-o", "-", *parts)
        assert [line.split()[2].rstrip(":") for line in result.stderr.splitlines()] == bad
        assert result.stdout == expected


@pytest.mark.parametrize("options", [[], ["--by-thread"]])
def test_one_perf_script_on_many_threads(options):
    """Some samples are longer than what a thread reads at once."""
    generator = random.Random(3)
    samples = []
    for index in range(3000):
        depth = 30000 if index % 1000 == 500 else generator.randint(1, 30)
        frames = "".join(f"\t{n:16x} f{n} (/a)\n" for n in generator.choices(range(9), k=depth))
        samples.append(f"w{index} {index % 5} 5.000001: {index} cycles:\n{frames}\n")
    text = "".join(samples).encode()
    Path("in.txt").write_bytes(text)
    assert View(*options, "in.txt").total == sum(range(3000))
    piped = run("profcat", *options, "-j", 1, "-o", "-", input=text).stdout
    for threads in (1, 2, 7):
        arguments = ["profcat", *options, "-j", threads, "-o", "-"]
        assert run(*arguments, input=text).stdout == piped
        with Path("in.txt").open() as file:
            assert run(*arguments, stdin=file).stdout == piped


def test_threads_do_not_change_the_kept_bytes():
    lines = "".join(f"main;{'f' * 1000}{i} {i + 1}\n" for i in range(3000))
    for step in range(14):
        Path(f"big.{step}").write_text(lines + f"main {step + 1}\n")
    outputs = {
        run("profcat", "--keep-parts", "-j", j, "big.*", "-o", "-").stdout for j in (1, 2, 5)
    }
    assert len(outputs) == 1
    Path("big.3").write_bytes(b"\0")
    assert "big.3" in run("profcat", "--keep-parts", "-j", 4, "big.*", "-o", "k", status=1).stderr
    assert not Path("k").exists()


def test_separate_profiles_on_separate_threads(parts):
    run("profcat", "--keep-parts", "p.1?.part", "-o", "kept.dat")
    files = [DATA / "perf" / "script.txt", DATA / "perf" / "default.txt", "kept.dat"]
    Path("trace.json").write_text('[{"ph":"X","name":"f","ts":0,"dur":5,"pid":1,"tid":1}]')
    others = [*(DATA / "formats").iterdir(), "trace.json"]
    files += [path for path in others if not subprocess.call([BUILD / "proftop", path])]
    assert run("tests/separate_threads", "*.part", *files).stdout == b"4 of 4 threads agree\n"
