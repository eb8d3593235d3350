"""Build the program that needs no Python, for the system that this runs on: `python packaging/build.py`.

It makes the folder dist/Battlespace, and an archive of it. All is installed afresh in build/program, so that nothing
else on this computer is bundled.
"""

import platform
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK, DIST = ROOT / "build" / "program", ROOT / "dist"
_SYSTEMS = {"win32": "windows", "darwin": "macos"}


def install() -> Path:
    """Install Battlespace and PyInstaller in a new environment, and return its Python."""
    shutil.rmtree(ROOT / "build" / "lib", ignore_errors=True)  # or setuptools packs files that were deleted since
    venv.create(WORK / "venv", clear=True, with_pip=True)
    python = WORK / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", ".[program]"], cwd=ROOT, check=True)
    return python


def freeze(python: Path) -> None:
    """Make the folder from what is installed for this Python."""
    places = ["--workpath", WORK / "work", "--distpath", DIST]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    subprocess.run([python, "-m", "PyInstaller", *options, *places, ROOT / "packaging" / "program.spec"], check=True)


def pack() -> str:
    """Make the archive, and return its path. Off Windows it is a tar file, which keeps links and permissions."""
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    name = f"battlespace-{version}-{_SYSTEMS.get(sys.platform, sys.platform)}-{platform.machine().lower()}"
    return shutil.make_archive(str(DIST / name), "zip" if sys.platform == "win32" else "gztar", DIST, "Battlespace")


if __name__ == "__main__":
    freeze(install())
    print(f"Built {DIST / 'Battlespace'} and {pack()}")
