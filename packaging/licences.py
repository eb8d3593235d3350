"""The licences of all that is bundled, gathered from the files that PyInstaller took."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

_HERE = Path(__file__).parent
_IS_LICENCE = re.compile(r"(licen[cs]e|copying|notice|ofl)(?!.*\.pyc?$)", re.IGNORECASE)


def write_licences(bundled: Iterable[str], folder: Path) -> None:
    """Write a folder of licences for Python and for each package that has a bundled file, and an index of them."""
    sources = {os.path.realpath(path) for path in bundled}
    index = [(_HERE / "NOTICE.txt").read_text(encoding="utf-8"), f"Python {sys.version.split()[0]}: PSF-2.0"]
    _copy([_python_licence()], folder / "Python")
    for package in sorted(
        distributions(path=[sysconfig.get_path("purelib")]), key=lambda package: package.name.lower()
    ):
        files = [Path(os.path.realpath(str(file.locate()))) for file in package.files or ()]
        if sources.isdisjoint(map(str, files)) and package.name != "pyinstaller":  # whose loader starts the program
            continue
        texts = [file for file in files if _IS_LICENCE.match(file.name)]
        if not texts:
            sys.exit(f"{package.name} is bundled, but comes with no licence text. Add one in {__file__}.")
        _copy(texts, folder / package.name)
        index.append(f"{package.name} {package.version}: {_licence_name(package)}")
        if crates := compiled_crates(files):
            (folder / package.name / "CRATES.txt").write_text("\n".join(crates) + "\n", encoding="utf-8")
    for name in _system_packages(sources):
        _copy([Path("/usr/share/doc", name, "copyright")], folder / name)
        index.append(f"{name}: see its folder")
    (folder / "INDEX.txt").write_text("\n".join(index) + "\n", encoding="utf-8")


def compiled_crates(files: Iterable[Path]) -> list[str]:
    """List the Rust crates in a package, each with its licence, by the CycloneDX bills of materials among its files."""
    bills = (json.loads(file.read_bytes()) for file in files if file.parent.name == "sboms" and file.suffix == ".json")
    lines = set()
    for part in (part for bill in bills for part in bill.get("components", ())):
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":  # which only builds it
            terms = [one.get("expression") or one["license"].get("id") for one in part.get("licenses", ())]
            lines.add(f"{part['name']} {part['version']}: {', '.join(filter(None, terms)) or 'see crates.io'}")
    return sorted(lines)


def _python_licence() -> Path:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return next(file for place in places for file in place.glob("LICENSE*.txt"))


def _licence_name(package: Distribution) -> str:
    """Name a package's licence, which its metadata may give in any of three ways."""
    about = package.metadata
    classed = [line.split(" :: ")[-1] for line in about.get_all("Classifier", []) if line.startswith("License ::")]
    return (
        about.get("License-Expression") or ", ".join(classed) or about.get("License", "see its folder").split("\n")[0]
    )


def _system_packages(sources: Iterable[str]) -> list[str]:
    """Name the Debian or Ubuntu packages whose libraries are bundled."""
    libraries = [
        f"*/{Path(path).name}" for path in sources if path.startswith(("/usr/lib/", "/lib/")) and ".so" in path
    ]
    if not libraries or not shutil.which("dpkg"):
        return []
    owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE)))


def _copy(texts: list[Path], folder: Path) -> None:
    """Copy these files, numbered since several may have one name."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts, 1):
        shutil.copyfile(text, folder / f"{number}-{text.name.removesuffix('.txt')}.txt")
