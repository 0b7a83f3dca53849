"""Runs libFuzzer on each parser, one on each core. What it learns and finds stays in build/fuzz."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
FUZZER = BUILD / "address/bin/croft_fuzzer"


def survives(target: str, seconds: int) -> bool:
    inputs, log = BUILD / "fuzz" / target, BUILD / "fuzz" / f"{target}.log"
    inputs.mkdir(parents=True, exist_ok=True)
    options = [f"-max_total_time={seconds}", "-timeout=25", "-rss_limit_mb=3072", "-max_len=8192", "-len_control=20"]
    with log.open("w", encoding="utf-8") as output:
        command = [str(FUZZER), *options, f"-artifact_prefix={inputs}.", str(inputs)]
        done = subprocess.run(command, env={**os.environ, "CROFT_FUZZ": target}, stderr=output, check=False)
    endings = re.findall(r"^(?:Done .*|SUMMARY.*|.*Test unit written.*)", log.read_text(errors="replace"), re.MULTILINE)
    print(f"{target}: {'; '.join(endings)}" + (f"; see {log}" if done.returncode else ""), flush=True)
    return done.returncode == 0


def main() -> int:
    known = subprocess.run([FUZZER], capture_output=True, text=True, check=True).stdout.split()
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"by default, all: {', '.join(known)}")
    parser.add_argument("--seconds", type=int, default=300, help="for each target; by default %(default)s")
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in known]:
        parser.error(f"there is no target {unknown[0]!r}; choose among {', '.join(known)}")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda name: survives(name, options.seconds), options.targets or known))) else 1


if __name__ == "__main__":
    sys.exit(main())
