"""How the built program starts, and what its licences list. The build itself is tried by packaging/try_program.py."""

import json
import runpy
import sys
from pathlib import Path

import pytest

platformdirs = pytest.importorskip("platformdirs")
START = Path(__file__).parent.parent / "packaging" / "start.py"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts the program with a stand-in for the command line, and gives what happened, in order."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)

    def starting(*arguments, ending=None):
        seen = []

        def main():
            seen.append((sys.argv[1:], Path.cwd()))
            raise ending or SystemExit(0)

        monkeypatch.setattr("battlespace.generator.cli.main", main)
        monkeypatch.setattr("builtins.input", lambda _: seen.append("waited"))
        monkeypatch.setattr(sys, "argv", ["battlespace", *arguments])
        with pytest.raises(SystemExit) as stop:
            runpy.run_path(str(START), run_name="__main__")
        return [*seen, stop.value.code]

    return starting


def test_a_double_click_opens_the_editor_in_documents(start, tmp_path):
    (tmp_path / "Documents").mkdir()
    assert start() == [(["edit"], tmp_path / "Documents" / "Battlespace"), 0]


def test_with_no_documents_the_tables_go_in_the_home_folder(start, tmp_path):
    assert start() == [(["edit"], tmp_path / "Battlespace"), 0]


def test_a_dropped_file_opens_in_the_editor(start, tmp_path):
    (file := tmp_path / "my table.yaml").touch()
    assert start(str(file)) == [(["edit", str(file)], tmp_path), 0]


@pytest.mark.parametrize(("ending", "code"), [(SystemExit(2), 2), (RuntimeError(), 1)])
def test_the_window_stays_after_a_failure(start, ending, code):
    assert start(ending=ending)[1:] == ["waited", code]


def test_with_arguments_it_is_the_command_line_and_never_waits(start, tmp_path):
    (tmp_path / "list").touch()
    assert start("list", ending=SystemExit(2)) == [(["list"], tmp_path), 2]


def test_a_shell_that_completes_a_command_opens_no_editor(start, tmp_path, monkeypatch):
    monkeypatch.setenv("_BATTLESPACE_COMPLETE", "complete_bash")
    assert start() == [([], tmp_path), 0]


def test_the_crates_that_are_compiled_into_a_package_are_listed(tmp_path):
    def part(name, purl="pkg:cargo/x", **more):
        return {"name": name, "version": "1.0", "purl": purl, **more}

    parts = [
        part("zip", licenses=[{"expression": "MIT OR Zlib"}]),
        part("png", licenses=[{"license": {"id": "MIT"}}]),
        part("cc", scope="excluded"),
        part("pytest", "pkg:pypi/pytest"),
    ]
    (tmp_path / "sboms").mkdir()
    (bill := tmp_path / "sboms" / "bill.json").write_text(json.dumps({"components": parts}))
    crates = runpy.run_path(str(START.with_name("licences.py")))["compiled_crates"]
    assert crates([tmp_path / "other.json", bill]) == ["png 1.0: MIT", "zip 1.0: MIT OR Zlib"]
