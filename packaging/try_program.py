"""Try the built program as a user would: `python packaging/try_program.py [PROGRAM]`. It needs only Python itself."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

_BUILT = Path(__file__).resolve().parent.parent / "dist" / "Battlespace" / "battlespace"
_EVENT = "name: Trial\ntables: 2\nrounds: [recovery]\nseed: 1\n"
_KIT = "name;kind;width;depth;height;count\nGeb\xe4ude;building;4;4;3;2\n"


def try_commands(program: Path, folder: Path) -> None:
    """Run a command for each library that is loaded only at need."""

    def run(words: str) -> None:
        print(f"battlespace {words}", flush=True)
        subprocess.run([program, *words.split()], cwd=folder, check=True, stdin=subprocess.DEVNULL)

    (folder / "event.yaml").write_text(_EVENT, encoding="utf-8")
    (folder / "kit.csv").write_text(_KIT, encoding="cp1252")
    run("--version")
    run("generate heist --seed 1 -o heist.yaml -o heist.pdf")
    run("check heist.yaml")
    run("generate recovery --seed 1 --effort 0 --kit kit.csv -o heist.yaml")  # which locks the old file
    for scenario in ("cqb-raid", "service-denial", "classic-firefight"):
        run(f"generate {scenario} --seed 1 --effort 0 -o {scenario}.png")
    run("event event.yaml -o pack")
    for pdf in (folder / "heist.pdf", folder / "pack" / "sheets.pdf"):
        assert pdf.read_bytes().startswith(b"%PDF"), pdf


def try_editor(program: Path, folder: Path) -> None:
    """Start the program with no arguments, as a double click does, and fetch its page."""
    with subprocess.Popen([program], cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as editor:
        try:
            assert editor.stdout
            said = editor.stdout.readline() + editor.stdout.readline()
            print(said, flush=True)
            address = re.search(r"http://127\.0\.0\.1:\d+/", said)
            assert address, "The editor did not start."
            for name in ("", "main.js"):
                with build_opener(ProxyHandler({})).open(address[0] + name, timeout=60) as reply:
                    assert reply.read()
        finally:
            editor.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # No real browser is opened, and the user's own drafts are left alone.
        os.environ |= {"BATTLESPACE_HOME": scratch, "BROWSER": f'"{Path(sys.executable).as_posix()}" -c pass %s'}
        built = Path(sys.argv[1]).resolve() if sys.argv[1:] else _BUILT
        try_commands(built, Path(scratch))
        try_editor(built, Path(scratch))
    print("The program works.")
