"""Makes build/croft-VERSION-linux-ARCH.tar.gz and build/croft_VERSION_ARCH.deb from a finished build, on Debian.

usage: package.py BUILD_FOLDER
"""

import json
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The tarball takes these from the system: they need its security updates, and Debian's libtiff links GPL code.
SYSTEM_LIBRARIES = re.compile(r"(ld-linux|lib(c|m|gcc_s|stdc\+\+|tiff|z|zstd|ssl|crypto)\.so)")
HEADER_PACKAGES = ("libcli11-dev", "nlohmann-json3-dev")
CONTROL = """\
Package: croft
Version: {version}
Architecture: {architecture}
Maintainer: The Croft project
Section: devel
Priority: optional
Installed-Size: {kib}
Depends: {depends}
Description: procedural world building for any game engine
 One node graph turns heightmaps, masks, curves, paint and greybox blocks into
 terrain, placed instances and level meshes. This holds the command line, the
 editor, the libraries and their headers.
"""


def run(*words: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def linked_libraries(program: Path) -> list[Path]:
    """Those that it names itself."""
    places = dict(re.findall(r"(\S+) => (\S+)", run("ldd", program)))
    names = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", program))
    return [Path(places[name]) for name in names if name in places]


def debian_notices(libraries: list[Path]) -> dict[str, str]:
    owners = {run("dpkg-query", "-S", f"*/{library.parent.name}/{library.name}").split(":")[0] for library in libraries}
    notices = {name: Path("/usr/share/doc", name, "copyright") for name in sorted({*owners, *HEADER_PACKAGES})}
    texts = {name: file.read_text(encoding="utf-8") for name, file in notices.items()}
    # They refer to this licence without holding it.
    return {**texts, "The Apache License 2.0": Path("/usr/share/common-licenses/Apache-2.0").read_text("utf-8")}


def npm_notice(folder: Path) -> str:
    if files := [file for file in folder.iterdir() if re.match("licen[cs]e", file.name, re.IGNORECASE)]:
        return min(files).read_text(encoding="utf-8")
    package = json.loads((folder / "package.json").read_text(encoding="utf-8"))
    if package.get("license") != "MIT" or not isinstance(package.get("author"), str):
        sys.exit(f"{folder} has no licence file; find out its terms before packaging it")
    ours = (ROOT / "LICENSE").read_text(encoding="utf-8")
    return f"Copyright (c) {package['author']}\n\n{ours[ours.index('Permission is') :]}"


def editor_notices() -> dict[str, str]:
    packages = json.loads((ROOT / "editor/package-lock.json").read_text(encoding="utf-8"))["packages"]
    return {
        f"{path.rpartition('node_modules/')[2]} {package['version']}, in the editor": npm_notice(ROOT / "editor" / path)
        for path, package in packages.items()
        if path and not package.get("dev") and not package.get("devOptional")
    }


def make_deb(tree: Path, version: str, output: Path) -> Path:
    """`tree` is the folder usr, alone in its own."""
    top = tree.parent
    (top / "DEBIAN").mkdir()
    # dpkg-shlibdeps wants to be in a source package.
    with tempfile.TemporaryDirectory() as source:
        Path(source, "debian").mkdir()
        Path(source, "debian/control").touch()
        needs = run("dpkg-shlibdeps", "-O", "--warnings=0", tree / "bin/croft", folder=Path(source))
    architecture = run("dpkg", "--print-architecture")
    kib = run("du", "-sk", tree).split()[0]
    control = CONTROL.format(version=version, architecture=architecture, kib=kib, depends=needs.partition("=")[2])
    (top / "DEBIAN/control").write_text(control, encoding="utf-8")
    (top / "DEBIAN/triggers").write_text("activate-noawait ldconfig\n", encoding="utf-8")
    file = output / f"croft_{version}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", top, file)
    return file


def make_tarball(tree: Path, version: str, libraries: list[Path], output: Path) -> Path:
    (tree / "lib/croft").mkdir()
    for library in libraries:
        shutil.copy(library, tree / "lib/croft" / library.name)
    name = f"croft-{version}-linux-{platform.machine()}"
    file = output / f"{name}.tar.gz"
    tree.rename(tree.with_name(name))
    run("tar", "--owner=0", "--group=0", "--sort=name", "-czf", file, name, folder=tree.parent)
    return file


def main(build: Path) -> None:
    program = build / "bin/croft"
    version = run(program, "--version").split()[-1]
    libraries = [library for library in linked_libraries(program) if not SYSTEM_LIBRARIES.match(library.name)]
    notices = debian_notices(libraries) | editor_notices()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "package/usr")
        run("cmake", "--install", build, "--prefix", tree, "--strip")
        text = "".join(f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{notice}\n\n" for name, notice in notices.items())
        (tree / "share/doc/croft/THIRD-PARTY.txt").write_text(text, encoding="utf-8")
        shutil.copy(ROOT / "LICENSE", tree / "share/doc/croft/copyright")
        run("chmod", "-R", "u=rwX,go=rX", tree.parent)
        print(make_deb(tree, version, build.parent))
        print(make_tarball(tree, version, libraries, build.parent))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
