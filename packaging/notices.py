"""Gathers the licences of everything that the self-contained app carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent


def _required(requirements: Iterable[str], found: dict[str, metadata.Distribution]) -> None:
    for requirement in (each for each in requirements if "extra ==" not in each):
        name = re.split(r"[^\w.-]", requirement)[0]
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:  # It is for another system.
            continue
        if found.setdefault(package.name, package) is package:
            _required(package.requires or (), found)


def _licence_files(package: metadata.Distribution) -> Iterator[Path]:
    for file in package.files or ():
        if file.parts[0].endswith(".dist-info") and re.search("licen[cs]e|copying|notice", str(file), re.I):
            yield Path(str(file.locate()))


def _from_the_system(folder: Path) -> Iterator[tuple[str, Path]]:
    """Debian's notice for each of its libraries that was copied in."""
    for library in folder.glob("_internal/lib*.so*") if shutil.which("dpkg") else ():
        owner = subprocess.run(["dpkg", "-S", f"*/{library.name}"], capture_output=True, text=True).stdout
        notice = Path("/usr/share/doc", name := owner.partition(":")[0], "copyright")
        if name and notice.is_file() and not library.is_symlink():
            yield name, notice


def write_notices(folder: Path) -> None:
    packages: dict[str, metadata.Distribution] = {}
    _required(tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"], packages)
    packages["pyinstaller"] = metadata.distribution("pyinstaller")  # Its start-up program is part of ours.
    texts = [(name, file) for name, package in packages.items() for file in _licence_files(package)]
    pythons = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    texts += [("Python", path) for path in pythons if path.is_file()][:1]
    texts += [("Qt", path) for path in (HERE / "licences").glob("*GPL*")]
    target = folder / "Licences"
    target.mkdir(exist_ok=True)
    for name, file in [*texts, *_from_the_system(folder)]:
        with (target / f"{name}.txt").open("ab") as out:
            out.write(file.read_bytes() + b"\n\n")
    versions = "".join(f"    {name} {package.version}\n" for name, package in sorted(packages.items()))
    (target / "NOTICES.txt").write_text((HERE / "licences" / "NOTICES.txt").read_text("utf-8") + versions, "utf-8")
