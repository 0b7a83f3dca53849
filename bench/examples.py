"""Times the example worlds on one thread and on two, and with their output written; and how costs grow."""

import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Callable

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
ROUNDS = 5
HEAD = 'format = 1\nworld = { bounds = [0, 0, 64, 64] }\nassets.a = { primitive = "box" }\n[nodes]\n'
SPAWN = 'out = { type = "spawn", points = "@points", assets = "a" }\n'


def seconds_to_build(croft: Path, world: Path, *options: str) -> float:
    start = time.perf_counter()
    subprocess.run([croft, "build", world, "--no-cache", "--json", *options], capture_output=True, check=True)
    return time.perf_counter() - start


def seconds_to_write(croft: Path, world: Path, kind: str) -> float:
    with tempfile.TemporaryDirectory(dir=croft.parent) as folder:
        return seconds_to_build(croft, world, f"--format={kind}", "--threads=2", "-o", folder)


def report_example(croft: Path, world: Path) -> None:
    def evaluate(threads: int) -> float:
        return seconds_to_build(croft, world, "--format=none", f"--threads={threads}")

    # The speed of a shared machine drifts, so only builds that follow each other are compared.
    with ThreadPoolExecutor(2) as pool:
        rounds = [(evaluate(1), evaluate(2), max(pool.map(evaluate, (1, 1)))) for _ in range(ROUNDS)]
    one, two, _ = map(median, zip(*rounds))
    gain, ceiling = median(a / b for a, b, _ in rounds), median(2 * a / both for a, _, both in rounds)
    # The continent is too large for a GLB, and has a section of its own.
    kinds = () if world.name == "continent" else ("glb", "cells")
    written = "".join(f"   {kind} {median(seconds_to_write(croft, world, kind) for _ in range(3)):.3f} s" for kind in kinds)
    print(f"  {world.name:10} {one:6.3f} s {two:6.3f} s   {gain:.2f} times; two processes {ceiling:.2f}{written}", flush=True)


def report_examples(croft: Path) -> None:
    print(f"The examples, on one thread and on two; the medians of {ROUNDS} rounds")
    for file in sorted(EXAMPLES.glob("*/world.toml")):
        report_example(croft, file.parent)


def wide_graph(count: int) -> dict[str, str]:
    nodes = "".join(f'n{index} = {{ type = "scatter", density = 0.001 }}\n' for index in range(count))
    wires = ", ".join(f'"@n{index}"' for index in range(count))
    return {"world.toml": f'{HEAD}{nodes}points = {{ type = "merge", inputs = [{wires}] }}\n{SPAWN}'}


def subgraph_uses(count: int) -> dict[str, str]:
    uses = "".join(f'n{index} = {{ type = "patches", size = 9 }}\n' for index in range(count))
    readers = "".join(f'r{index} = {{ type = "scatter", mask = "@n{index}" }}\n' for index in range(count))
    spawns = "".join(f's{index} = {{ type = "spawn", points = "@r{index}", assets = "a" }}\n' for index in range(count))
    return {"world.toml": HEAD + uses + readers + spawns}


def csv_rows(count: int) -> dict[str, str]:
    rows = "".join(f"{index * 0.618 % 64:.5f},{index * 64 / count:.5f}\n" for index in range(count))
    return {"world.toml": f'{HEAD}points = {{ type = "point_table", file = "a.csv" }}\n{SPAWN}', "a.csv": f"x,y\n{rows}"}


def dense_points(count: int) -> dict[str, str]:
    return {"world.toml": f'{HEAD}points = {{ type = "scatter", density = {count / 64**2} }}\n{SPAWN}'}


def report_growth_of_input(croft: Path) -> None:
    cases: dict[str, tuple[Callable[[int], dict[str, str]], int]] = {
        "nodes, merged": (wide_graph, 1000),
        "uses of a subgraph": (subgraph_uses, 500),
        "rows of a CSV": (csv_rows, 100_000),
        "points in 64 m": (dense_points, 2_000_000),
    }
    print("Ten times the input, as a whole process on one thread; the least of 3 runs")
    for name, (files_for, count) in cases.items():
        times = []
        for size in (count, 10 * count):
            folder = Path(tempfile.mkdtemp())
            for file, text in files_for(size).items():
                (folder / file).write_text(text, encoding="utf-8")
            times.append(min(seconds_to_build(croft, folder, "--format=none", "--threads=1") for _ in range(3)))
            shutil.rmtree(folder)
        print(f"  {count:9,} {name:20} {times[0]:6.3f} s {times[1]:6.3f} s   {times[1] / times[0]:.1f} times", flush=True)
