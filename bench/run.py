"""Times Croft's benchmark jobs, and Blender on the same jobs if its script is given.

usage: run.py BIN_FOLDER [PEER_FOLDER]
"""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

WORLDS = Path(__file__).resolve().parent / "worlds"
JOBS = ("scatter", "poisson")
THREADS = 2
RUNS = 5


@dataclass(frozen=True)
class Result:
    seconds: float
    count: int
    peak_mib: float | None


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


def time_in_process(kernels: Path) -> dict[str, Result]:
    """The jobs whose inputs are made before the clock starts: the least wall time of each, after a first run."""
    report = json.loads(output_of([str(kernels), "--benchmark_format=json", "--benchmark_filter=^job/"]).stdout)
    runs: dict[str, list[Result]] = defaultdict(list)
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            runs[run["name"].split("/")[1]].append(Result(run["real_time"], int(run["count"]), None))
    return {job: min(results[1:], key=lambda result: result.seconds) for job, results in runs.items()}


def report_distance(kernels: Path, peers: Path | None) -> None:
    results = time_in_process(kernels)
    ours = results["exclude"]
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


def report_kernels(kernels: Path) -> None:
    """A row for each kernel, and a column for each instruction set, which ends a benchmark's name."""
    command = [str(kernels), "--benchmark_format=json", "--benchmark_min_time=0.2", "--benchmark_filter=-^job/"]
    report = json.loads(output_of(command).stdout)
    rows: dict[str, list[str]] = defaultdict(list)
    for benchmark in report["benchmarks"]:
        kernel, _, variant = benchmark["name"].rpartition("/")
        rows[kernel].append(f"{variant} {benchmark['items_per_second'] / 1e6:,.0f}")
    print("Kernels, on one thread; millions of points a second (for noise, of one octave)")
    for kernel, figures in rows.items():
        print(f"  {kernel:24} {'   '.join(figures)}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    binaries = Path(sys.argv[1])
    peer_folder = Path(sys.argv[2]) if len(sys.argv) == 3 else None
    report_jobs(binaries / "croft", peer_folder)
    report_distance(binaries / "croft_kernels", peer_folder)
    report_kernels(binaries / "croft_kernels")
