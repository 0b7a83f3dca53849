"""Times Croft's benchmark jobs, and Blender, OpenCV and Manifold on the same jobs if their scripts are given."""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from examples import report_examples, report_growth_of_input

WORLDS = Path(__file__).resolve().parent / "worlds"
JOBS = ("scatter", "poisson")
THREADS = 2
RUNS = 5
# For a node and its size: OpenCV's ways to the same result, and what its sum is multiplied by. The soft mask is half
# the hard one, and no sample is 512 from a disc.
OPENCV_WAYS = {
    ("blur", 8): (("blur_f32",), 1.0),
    ("grow", 32): (("dilate", "dilate_by_distance"), 1.0),
    ("grow_soft", 32): (("dilate_f32",), 0.5),
    ("distance_field", 512): (("distance",), 1.0),
}


@dataclass(frozen=True)
class Result:
    seconds: float
    count: int
    peak_mib: float | None


@dataclass(frozen=True)
class MaskResult:
    seconds: float
    total: float


def output_of(command: list[str], env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, text=True, env=env, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done


def time_croft(croft: Path, job: str) -> Result:
    """The least wall time of a whole process, after a first run that measures its memory."""
    command = [str(croft), "build", str(WORLDS / f"{job}.toml"), "--format", "none", "--no-cache", "--json"]
    command += ["--threads", str(THREADS)]
    first = output_of(["/usr/bin/time", "--format", "%M", *command])
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        output_of(command)
        times.append(time.perf_counter() - start)
    return Result(min(times), json.loads(first.stdout)["instances"], int(first.stderr.split()[-1]) / 1024)


def time_blender(peers: Path, job: str) -> Result:
    """Blender's own figure for evaluating the job, without starting up or making the terrain."""
    command = ["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-t", str(THREADS)]
    command += ["-P", str(peers / "blender_peer.py"), "--", "--runs", str(RUNS), job]
    # Blender takes its Python from PATH, and needs the distribution's.
    lines = output_of(command, {**os.environ, "PATH": os.defpath}).stdout.splitlines()
    report = next(json.loads(line) for line in lines if line.startswith("{"))
    return Result(report["seconds"], report["count"], report.get("peak_mib"))


def describe(result: Result) -> str:
    memory = f"{result.peak_mib:6.0f} MiB" if result.peak_mib else " " * 10
    return f"{result.seconds:8.3f} s {result.count:11,} points {memory}"


def report_peer(ours: Result, theirs: Result) -> None:
    print(f"  {'':8} Blender {describe(theirs)}   Croft is {theirs.seconds / ours.seconds:.1f} times as fast")


def report_jobs(croft: Path, peers: Path | None) -> None:
    print(f"Jobs, on {THREADS} threads; the least of {RUNS} runs")
    for job in JOBS:
        ours = time_croft(croft, job)
        print(f"  {job:8} Croft   {describe(ours)}", flush=True)
        if peers:
            report_peer(ours, time_blender(peers, job))


def report_factory(croft: Path, peers: Path | None) -> None:
    print(f"One factory, as a whole process on {THREADS} threads; the least of {RUNS} runs")
    small, large = time_croft(croft, "factory_500"), time_croft(croft, "factory_5000")
    print(f"    500 props {describe(small)}")
    print(f"  5,000 props {describe(large)}   {large.seconds / small.seconds:.1f} times as long", flush=True)
    if peers:
        print(f"  That of 500 takes 1/{time_blender(peers, 'scatter').seconds / small.seconds:.1f} of Blender's scatter")


def time_in_process(kernels: Path, group: str) -> dict[str, Result]:
    """The jobs whose inputs are made before the clock starts: the least wall time of each, after a first run."""
    report = json.loads(output_of([str(kernels), "--benchmark_format=json", f"--benchmark_filter=^{group}/"]).stdout)
    runs: dict[str, list[Result]] = defaultdict(list)
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            runs[run["name"].split("/")[1]].append(Result(run["real_time"], int(run["count"]), None))
    return {job: min(results[1:], key=lambda result: result.seconds) for job, results in runs.items()}


def report_distance(kernels: Path, peers: Path | None) -> None:
    results = time_in_process(kernels, "job")
    ours = results["exclude"]
    print(f"Distance and filter, on {THREADS} threads")
    print(f"  {'exclude':8} Croft   {describe(ours)}", flush=True)
    if peers:
        theirs = time_blender(peers, "exclude")
        report_peer(ours, theirs)
        if theirs.count != ours.count:
            sys.exit("exclude has one right count, and the two differ")
    print("The same job at 200,000 points, and at ten times as many")
    for layout in ("spread", "clump"):
        few, many = results[f"{layout}_1"].seconds, results[f"{layout}_10"].seconds
        print(f"  {layout:8} {few:8.3f} s {many:8.3f} s   {many / few:.1f} times as long")


def report_edits(kernels: Path, peers: Path | None) -> None:
    results = time_in_process(kernels, "live")
    print(f"Edits in a running process, on {THREADS} threads, with every cell streamed in")
    for job, ours in results.items():
        print(f"  {job:16} Croft {ours.seconds:8.4f} s {ours.count:5} cells made again", flush=True)
    if peers:
        theirs = time_blender(peers, "edit").seconds
        print(f"  {'edit':16} Blender {theirs:6.3f} s   Croft is {theirs / results['edit'].seconds:.0f} times as fast")


def report_editor(croft: Path, peers: Path | None) -> None:
    lines = output_of(["node", str(WORLDS.parent / "editor.mjs")], {**os.environ, "CROFT": str(croft)}).stdout
    theirs = time_blender(peers, "edit").seconds if peers else None
    print(f"The editor in Chromium, on {THREADS} threads; the median of its runs")
    for job in map(json.loads, lines.splitlines()):
        ratio = f"   {theirs / job['seconds']:.0f} times as fast as Blender's edit" if theirs else ""
        print(f"  {job['name']:28} {job['seconds']:8.4f} s, at most {job['most']:.4f}   {job['note']}{ratio}")
    if theirs:
        print(f"  {'edit, in Blender':28} {theirs:8.3f} s")


def report_scripts(croft: Path) -> None:
    def build(way: str, threads: int) -> tuple[float, str]:
        command = [str(croft), "build", str(WORLDS / "script.toml"), "--format", "none", "--no-cache", "--json"]
        summary = json.loads(output_of([*command, f"--set=way={way}", f"--threads={threads}"]).stdout)
        return summary["seconds"], summary["digest"]

    def side_by_side() -> float:
        with ThreadPoolExecutor(THREADS) as pool:
            return max(pool.map(lambda _: build("script", 1)[0], range(THREADS)))

    if build("script", 1)[1] != build("expression", 1)[1]:
        sys.exit("the script and the expressions must give one result, and they differ")
    # The speed of a shared machine drifts, so only builds that follow each other are compared.
    ways = [(way, threads) for way in ("none", "expression", "script") for threads in (THREADS, 1)]
    rounds = [({way: build(*way)[0] for way in ways}, side_by_side()) for _ in range(5 * RUNS)]
    print(f"A script over a million points, on one thread and on {THREADS}; the medians of {len(rounds)} rounds")
    for way in ("none", "expression", "script"):
        one, many = (median(times[way, threads] for times, _ in rounds) for threads in (1, THREADS))
        gain = median(times[way, 1] / times[way, THREADS] for times, _ in rounds)
        print(f"  {way:10} {one:8.4f} s {many:8.4f} s   {gain:.2f} times as fast")
    ceiling = median(THREADS * times["script", 1] / together for times, together in rounds)
    print(f"  {THREADS} separate processes at once get {ceiling:.2f} times as much done as one")


def build_continent(croft: Path, side: int, options: list[str]) -> Result:
    command = [str(croft), "build", str(WORLDS.parents[1] / "examples/continent"), "--json", *options]
    command += ["--threads", str(THREADS), f"--region=0,0,{side},{side}"]
    done = output_of(["/usr/bin/time", "--format", "%e %M", *command])
    seconds, kib = map(float, done.stderr.split()[-2:])
    return Result(seconds, json.loads(done.stdout)["instances"], kib / 1024)


def report_growth(part: Result, whole: Result) -> None:
    print(f"  a tenth  {describe(part)}\n  all      {describe(whole)}")
    print(f"  Ten times the area takes {whole.seconds / part.seconds:.1f} times as long", end="")
    print(f" and {(whole.peak_mib or 0) / (part.peak_mib or 1):.2f} times the memory", flush=True)


def report_continent(croft: Path) -> None:
    """One run of each, since a run writes gigabytes."""
    tenth, whole = 2590, 8192
    print(f"examples/continent, evaluated on {THREADS} threads")
    report_growth(*(build_continent(croft, side, ["--format", "none", "--no-cache"]) for side in (tenth, whole)))
    print("And written as cells")
    with tempfile.TemporaryDirectory(dir=croft.parent) as folder:
        options = {side: ["--format", "cells", "-o", f"{folder}/{side}"] for side in (tenth, whole)}
        report_growth(*(build_continent(croft, side, [*options[side], "--no-cache"]) for side in (tenth, whole)))
        gib = sum(file.stat().st_size for file in Path(folder, str(whole)).rglob("*")) / 2**30
        print(f"  again    {describe(build_continent(croft, whole, options[whole]))} {gib:6.2f} GiB on disk")


def time_masks(kernels: Path) -> dict[tuple[str, int], MaskResult]:
    report = json.loads(output_of([str(kernels), "--benchmark_format=json", "--benchmark_filter=^mask/"]).stdout)
    runs: dict[tuple[str, int], list[MaskResult]] = defaultdict(list)
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            _, node, size, *_ = run["name"].split("/")
            runs[node, int(size)].append(MaskResult(run["real_time"], run["sum"]))
    return {job: min(results[1:], key=lambda result: result.seconds) for job, results in runs.items()}


def time_opencv(peers: Path) -> dict[str, MaskResult]:
    command = ["python3", str(peers / "opencv_peer.py"), "--runs", str(RUNS), "--threads", str(THREADS)]
    # OpenCV belongs to the distribution's Python.
    reports = map(json.loads, output_of(command, {**os.environ, "PATH": os.defpath}).stdout.splitlines())
    return {report["name"]: MaskResult(report["seconds"], report["sum"]) for report in reports}


def report_opencv(results: dict[tuple[str, int], MaskResult], opencv: dict[str, MaskResult]) -> None:
    print("Beside OpenCV's faster way")
    for (node, size), (ways, scale) in OPENCV_WAYS.items():
        way = min(ways, key=lambda name: opencv[name].seconds)
        ours, theirs = results[node, size], opencv[way]
        print(f"  {f'{node} {size}':18} Croft  {ours.seconds:7.3f} s   sum {ours.total / scale:15,.1f}")
        print(
            f"  {way:18} OpenCV {theirs.seconds:7.3f} s   sum {theirs.total:15,.1f}"
            f"   Croft is {theirs.seconds / ours.seconds:.1f} times as fast"
        )
        if not math.isclose(ours.total / scale, theirs.total, rel_tol=0 if node.startswith("grow") else 1e-5):
            sys.exit(f"the sums of {node} differ")


def report_masks(kernels: Path, peers: Path | None) -> None:
    results = time_masks(kernels)
    rows: dict[str, list[str]] = defaultdict(list)
    for (node, size), result in results.items():
        rows[node].append(f"{size:3}: {result.seconds:.3f} s")
    print(f"Masks of 4096 x 4096, on {THREADS} threads, by sigma or radius")
    for node, figures in rows.items():
        print(f"  {node:18} {'   '.join(figures)}", flush=True)
    if peers:
        report_opencv(results, time_opencv(peers))


def time_manifold(peers: Path) -> dict[str, dict[str, float]]:
    # Node looks for packages beside the script.
    script = shutil.copyfile(peers / "manifold_peer.mjs", WORLDS.parents[1] / "build/npm/manifold_peer.mjs")
    reports = map(json.loads, output_of(["node", str(script), str(RUNS)]).stdout.splitlines())
    return {report["name"]: report for report in reports}


def report_booleans(kernels: Path, peers: Path | None) -> None:
    report = json.loads(output_of([str(kernels), "--benchmark_format=json", "--benchmark_filter=^boolean/"]).stdout)
    runs: dict[str, list[dict[str, float]]] = defaultdict(list)
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            runs[run["name"].split("/")[1]].append(run)
    manifold = time_manifold(peers) if peers else {}

    def row(job: str, program: str, seconds: float, shape: dict[str, float]) -> str:
        measures = f"volume {shape['volume']:9.3f}   area {shape['area']:9.2f}   genus {shape['genus']:3.0f}"
        return f"  {job:18} {program:8} {1000 * seconds:8.2f} ms   {measures}"

    print("Booleans, on one thread. Moving a door is set beside Manifold's whole floorplan")
    for job, results in runs.items():
        ours = min(results[1:], key=lambda run: run["real_time"])
        print(row(job, "Croft", ours["real_time"], ours))
        if theirs := manifold.get("floorplan" if job.startswith("door") else job):
            ratio = theirs["seconds"] / ours["real_time"]
            print(f"{row('', 'Manifold', theirs['seconds'], theirs)}   Croft is {ratio:.1f} times as fast")


def report_kernels(kernels: Path) -> None:
    """A row for each kernel, and a column for each instruction set, which ends a benchmark's name."""
    others = "--benchmark_filter=-^(job|live|mask|dab|boolean|ceiling)/"
    command = [str(kernels), "--benchmark_format=json", "--benchmark_min_time=0.2", others]
    report = json.loads(output_of(command).stdout)
    rows: dict[str, list[str]] = defaultdict(list)
    for benchmark in report["benchmarks"]:
        kernel, _, variant = benchmark["name"].rpartition("/")
        rows[kernel].append(f"{variant} {benchmark['items_per_second'] / 1e6:,.0f}")
    print("Kernels, on one thread; millions of points a second (for noise, of one octave)")
    for kernel, figures in rows.items():
        print(f"  {kernel:24} {'   '.join(figures)}")


def report_brushes(kernels: Path) -> None:
    report = json.loads(output_of([str(kernels), "--benchmark_format=json", "--benchmark_filter=^dab/"]).stdout)
    print("One dab of a brush, with a radius of 16 samples")
    for benchmark in report["benchmarks"]:
        print(f"  {benchmark['name'].split('/')[1]:8} {benchmark['real_time']:8.2f} {benchmark['time_unit']}")


def report_ceiling(kernels: Path) -> None:
    report = json.loads(output_of([str(kernels), "--benchmark_format=json", "--benchmark_filter=^ceiling/"]).stdout)
    print(f"Memory is copied at {report['benchmarks'][0]['items_per_second'] / 1e9:.1f} GB/s on {THREADS} threads")


def main() -> None:
    sections = {
        "jobs": lambda: report_jobs(options.bin / "croft", options.peers),
        "distance": lambda: report_distance(options.bin / "croft_kernels", options.peers),
        "edits": lambda: report_edits(options.bin / "croft_kernels", options.peers),
        "editor": lambda: report_editor(options.bin / "croft", options.peers),
        "scripts": lambda: report_scripts(options.bin / "croft"),
        "factory": lambda: report_factory(options.bin / "croft", options.peers),
        "examples": lambda: report_examples(options.bin / "croft"),
        "growth": lambda: report_growth_of_input(options.bin / "croft"),
        "continent": lambda: report_continent(options.bin / "croft"),
        "masks": lambda: report_masks(options.bin / "croft_kernels", options.peers),
        "booleans": lambda: report_booleans(options.bin / "croft_kernels", options.peers),
        "brushes": lambda: report_brushes(options.bin / "croft_kernels"),
        "kernels": lambda: report_kernels(options.bin / "croft_kernels"),
        "ceiling": lambda: report_ceiling(options.bin / "croft_kernels"),
    }
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("peers", nargs="?", type=Path, help="the folder of the other programs' scripts")
    parser.add_argument("--only", default=",".join(sections), metavar="SECTIONS", help="some of %(default)s")
    parser.add_argument("--bin", type=Path, default=WORLDS.parents[1] / "build/release/bin", help="Croft's programs")
    options = parser.parse_args()
    chosen = options.only.split(",")
    if unknown := [name for name in chosen if name not in sections]:
        parser.error(f"there is no section {unknown[0]!r}; choose among {', '.join(sections)}")
    for name in chosen:
        sections[name]()


if __name__ == "__main__":
    main()
