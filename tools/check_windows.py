"""Has MinGW's g++ read all of src/croft but core's own .cpp files, as it would for Windows. Nothing is linked or run.

usage: check_windows.py BUILD_FOLDER
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lint import ROOT, Batch, find_batches

# The libraries' headers are this system's, behind MinGW's own.
COMMAND = ("x86_64-w64-mingw32-g++-posix", "-fsyntax-only", "-x", "c++", "-", "-DHWY_COMPILE_ONLY_STATIC", "-w")
HEADERS = ("-idirafter", "/usr/include", "-idirafter", "/usr/include/x86_64-linux-gnu")


def compiles(batch: Batch) -> bool:
    source = "".join(f'#include "{file}"\n' for file in batch.files)
    flags = [flag for flag in batch.flags if not flag.startswith("-DCPPHTTPLIB_")]
    return subprocess.run([*COMMAND, *flags, *HEADERS], input=source, text=True, check=False).returncode == 0


def main(build: Path) -> int:
    files = {file for file in (ROOT / "src/croft").rglob("*.cpp") if file.parent.name != "core"}
    batches = find_batches(build, files)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(compiles, batches))
    print(f"For Windows: {sum(results)} of {len(results)} batches compile")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve()))
