"""The start of the built program: the editor when it is double-clicked, and the command line when given arguments."""

import multiprocessing
import os
import shutil
import subprocess
import sys
import traceback
import webbrowser
from contextlib import suppress
from pathlib import Path

from battlespace.generator.cli import main

_TERMINALS = {"x-terminal-emulator": "-e", "gnome-terminal": "--", "konsole": "-e", "xterm": "-e"}
_IN_OWN_TERMINAL = "BATTLESPACE_IN_OWN_TERMINAL"


def start(arguments: list[str]) -> None:
    """Run the program. A file that is dropped on it arrives as its one argument, and opens in the editor."""
    is_dropped = len(arguments) == 1 and Path(arguments[0]).is_absolute() and Path(arguments[0]).is_file()
    is_completing = "_BATTLESPACE_COMPLETE" in os.environ  # a shell asks this way, with no arguments
    if sys.platform == "linux":
        _keep_libraries_from_browser()
    if is_completing or (arguments and not is_dropped):
        main()
    elif not _move_to_terminal(arguments):
        _open_editor(arguments)


def _open_editor(files: list[str]) -> None:
    """Run the editor. Its window closes with the program, so after a failure it waits for the user to read why."""
    try:
        if not files:
            os.chdir(folder := _make_tables_folder())
            print(f"Your tables are saved in {folder}", flush=True)
        sys.argv[1:] = ["edit", *files]
        main()
        return
    except SystemExit as ending:
        if ending.code in (None, 0, 130):
            raise
        code = ending.code
    except Exception:
        traceback.print_exc()
        code = 1
    with suppress(EOFError, KeyboardInterrupt):
        input("Battlespace has stopped, for the reason above. Press Enter to close this window.")
    sys.exit(code)


def _make_tables_folder() -> Path:
    """Make the folder Battlespace in Documents or, where the system guards Documents, in the user's home."""
    from platformdirs import user_documents_path

    for parent in (user_documents_path(), Path.home()):
        with suppress(OSError):
            (folder := parent / "Battlespace").mkdir(exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    sys.stderr.write(f"No folder for your tables could be made in {user_documents_path()} or in {Path.home()}.\n")
    sys.exit(2)


def _move_to_terminal(arguments: list[str]) -> bool:
    """Start again in a terminal, since a Linux desktop gives none in which to read messages or end the editor."""
    has_desktop = sys.platform == "linux" and (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    if not has_desktop or os.isatty(0) or _IN_OWN_TERMINAL in os.environ:
        return False
    terminal = next(filter(shutil.which, _TERMINALS), None)
    if terminal is None:
        return False
    fresh = {"LD_LIBRARY_PATH": _users_libraries(), "PYINSTALLER_RESET_ENVIRONMENT": "1", _IN_OWN_TERMINAL: "1"}
    command = [terminal, _TERMINALS[terminal], sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | fresh).returncode == 0


def _keep_libraries_from_browser() -> None:
    """Keep the bundled libraries from the browser, which may need later ones. Workers still inherit them."""
    if "BROWSER" not in os.environ and shutil.which("xdg-open"):
        command = ["env", f"LD_LIBRARY_PATH={_users_libraries()}", "xdg-open", "%s"]
        webbrowser.register("desktop", None, webbrowser.GenericBrowser(command), preferred=True)


def _users_libraries() -> str:
    return os.environ.get("LD_LIBRARY_PATH_ORIG", "")


if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker is this program started again, and goes no further
    start(sys.argv[1:])
