"""Runs clang-format and clang-tidy on all C++ code, skipping what has passed before and not changed since.

usage: lint.py BUILD_FOLDER [PATH ...]     with paths, only the code under them
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CODE_FOLDERS = ("src", "include", "tests", "bench", "examples", "tools")
INCLUDE_ROOTS = (ROOT / "src", ROOT / "include", ROOT / "tests")
FORMAT = "clang-format-19"
TIDY = "clang-tidy-22"
GCC_FLAGS = ("-Wno-restrict", "-Wno-subobject-linkage")


@dataclass(frozen=True)
class Batch:
    """Files that are parsed as one, because most of clang-tidy's time goes to the headers that they share."""

    files: tuple[Path, ...]
    flags: tuple[str, ...]


@cache
def included_by(file: Path) -> tuple[Path, ...]:
    names = re.findall(r'^#include "([^"]+)"', file.read_text(encoding="utf-8"), re.MULTILINE)
    return tuple(root / name for name in names for root in (file.parent, *INCLUDE_ROOTS) if (root / name).is_file())


def fingerprint(batch: Batch, tool_version: str) -> str:
    """Changes with the batch's files, the project headers that they reach, the flags, the rules and the tool."""
    reached: set[Path] = set()
    waiting = list(batch.files)
    while waiting:
        if (file := waiting.pop()) not in reached:
            reached.add(file)
            waiting += included_by(file)
    digest = hashlib.sha256(repr((batch, tool_version)).encode())
    for file in (ROOT / ".clang-tidy", *sorted(reached)):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def sources_in(compiled: Path, flags: tuple[str, ...]) -> list[Path]:
    """The file itself, or those that it includes if it is one of the build's own batches."""
    if compiled.parent.name != "batches":
        return [compiled]
    roots = [Path(flag[2:]).resolve() for flag in flags if flag.startswith("-I")]
    names = re.findall(r'"(.+)"', compiled.read_text(encoding="utf-8"))
    return [next(root / name for root in roots if (root / name).is_file()) for name in names]


def find_batches(build: Path, wanted: set[Path]) -> list[Batch]:
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        flags = tuple(word for word in words[1 : words.index("-o")] if word not in GCC_FLAGS)
        for file in wanted.intersection(sources_in(Path(entry["file"]).resolve(), flags)):
            # A file of vector kernels includes itself once for each instruction set, so it stands alone.
            alone = "foreach_target.h" in file.read_text(encoding="utf-8")
            groups[file if alone else file.parent, flags].append(file)
    return [Batch(tuple(sorted(files)), flags) for (_, flags), files in groups.items()]


def tidy(batch: Batch, passed: Path) -> bool:
    if passed.exists():
        return True
    source = passed.with_suffix(batch.files[0].suffix)
    source.write_text("".join(f'#include "{file}"\n' for file in batch.files), encoding="utf-8")
    # libstdc++ 12's stable_sort calls a deprecated function. The compiler still reports our own such calls.
    # Google Benchmark's macros use __COUNTER__.
    flags = (*batch.flags, "-Wno-deprecated-declarations", "-Wno-c2y-extensions")
    # A kernel is the same text for every instruction set, so reading it for one is enough.
    command = [TIDY, "--quiet", "--experimental-custom-checks"]
    command += [f"--config-file={ROOT / '.clang-tidy'}", str(source), "--", *flags]
    done = subprocess.run([*command, "-DHWY_COMPILE_ONLY_STATIC"], capture_output=True, text=True, check=False)
    source.unlink()
    if done.returncode == 0:
        passed.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main(build: Path, paths: list[Path]) -> int:
    files = {file for path in paths for file in (path, *path.rglob("*")) if file.suffix in (".cpp", ".hpp", ".c", ".h")}
    formatted = not files or subprocess.run([FORMAT, "--dry-run", "--Werror", *sorted(files)], check=False).returncode == 0

    records = build / "lint"
    records.mkdir(exist_ok=True)
    version = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout
    batches = sorted(find_batches(build, files), key=lambda batch: -len(batch.files))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda batch: tidy(batch, records / fingerprint(batch, version)), batches))

    print(f"clang-format: {len(files)} files, {'clean' if formatted else 'not clean; run ./dev format'}")
    print(f"clang-tidy: {sum(results)} of {len(results)} batches clean")
    return 0 if formatted and all(results) else 1


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    chosen = [Path(path).resolve() for path in sys.argv[2:]] or [ROOT / folder for folder in CODE_FOLDERS]
    sys.exit(main(Path(sys.argv[1]).resolve(), chosen))
