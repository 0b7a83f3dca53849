"""Compares the CPU time of all the tasks of a farm build with that of one local build.

usage: farm.py CROFT WORLD [ROUNDS]     it writes the world's cells under the temporary folder
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

THREADS = 2


def cpu_seconds(words: list[str | Path]) -> float:
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        usage: resource.struct_rusage
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{words} failed")
    return usage.ru_utime + usage.ru_stime


def locally(croft: str, world: Path, folder: Path) -> float:
    return cpu_seconds([croft, "build", world, "-o", folder / "out", "--format=cells", f"--threads={THREADS}"])


def on_farm(croft: str, world: Path, folder: Path) -> dict[str, float]:
    """By task. As many run at once as the local build has threads."""
    plan = folder / "plan.json"
    places: list[str | Path] = ["-o", folder / "out", "--store", folder / "store", "--plan", plan]
    seconds = {"plan": cpu_seconds([croft, "plan", world, "--format=cells", *places])}
    tasks = json.loads(plan.read_text(encoding="utf-8"))["tasks"]
    for kind, at_once in (("whole", 1), ("cells", THREADS), ("merge", 1)):
        names = [task["name"] for task in tasks if task["kind"] == kind]
        with ThreadPoolExecutor(at_once) as pool:
            seconds.update(zip(names, pool.map(lambda name: cpu_seconds([croft, "task", plan, name, "--threads=1"]), names)))
    return seconds


def main() -> None:
    croft, source = sys.argv[1:3]
    ratios = []
    for _ in range(int(sys.argv[3]) if len(sys.argv) > 3 else 3):
        with tempfile.TemporaryDirectory() as scratch:
            world = shutil.copytree(source, Path(scratch) / "world", ignore=shutil.ignore_patterns(".croft", "out"))
            local = locally(croft, world, Path(scratch))
            shutil.rmtree(Path(scratch) / "out")
            tasks = on_farm(croft, world, Path(scratch))
        batches = [seconds for name, seconds in tasks.items() if name.startswith("cells")]
        ratios.append(sum(tasks.values()) / local)
        print(
            f"local {local:.2f} s; plan {tasks['plan']:.2f} s, {len(batches)} batches {sum(batches):.2f} s "
            f"({min(batches):.2f} to {max(batches):.2f}), merge {tasks['merge']:.2f} s; {ratios[-1]:.2f} times"
        )
    print(f"median {median(ratios):.2f} times")


main()
