"""No command loses a user's file, or its own work when its output goes nowhere."""

import errno
import io
import os
import shutil
import subprocess
import sys
import threading
from contextlib import nullcontext
from pathlib import Path

import pytest

from battlespace.generator import load
from battlespace.generator.cli import check as fix
from battlespace.generator.cli import main, turns
from battlespace.generator.cli import turns as enter
from battlespace.generator.cli.terminal import guarded_output

TESTS = Path(__file__).parents[1]
HALF = TESTS / "stored/3a2fba0/half-finished"
KIT = "pieces:\n  - {kind: building, size: [6, 4]}  # painted last\n"
QUICK = "generate frame-up --effort 0 --kit none --models 2"
PROGRAM = [sys.executable, "-m", "battlespace.generator.cli"]


def backups():
    return sorted(path.name for path in Path().glob("*.bak"))


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (QUICK, "mine.yaml"),
        (QUICK, "mine.svg"),
        ("force build --points 60", "mine.yaml"),
        ("force build --points 60", "mine.json"),
        ("schema kit", "mine.json"),
        (f"fix {TESTS / 'tables/frame-up.yaml'}", "mine.yaml"),
    ],
)
def test_a_file_of_the_users_is_kept_beside_the_new_one(run, command, name):
    Path(name).write_text(KIT)
    result = run(f"{command} -o {name}")
    assert result.code == 0
    assert f"kept as {name}.bak" in result.err
    assert Path(f"{name}.bak").read_text() == KIT != Path(name).read_text()
    assert run(f"{command} -o {name}").err == ""
    assert backups() == [f"{name}.bak"]


def test_what_generate_wrote_is_replaced_with_no_copy(run):
    outputs = " ".join(f"-o t.{suffix}" for suffix in ("yaml", "json", "csv", "svg", "png", "pdf"))
    assert [run(f"{QUICK} --seed {seed} {outputs}").code for seed in (1, 2)] == [0, 0]
    assert backups() == []


@pytest.mark.parametrize("command", [QUICK, "force build --points 60"])
def test_an_edited_file_is_kept_and_no_copy_replaces_another(run, command):
    for remark in ("# first\n", "# second\n"):
        run(f"{command} -o t.yaml")
        Path("t.yaml").write_text(Path("t.yaml").read_text() + remark)
    run(f"{command} -o t.yaml")
    assert Path("t.yaml.bak").read_text().endswith("# first\n")
    assert Path("t.yaml.2.bak").read_text().endswith("# second\n")


@pytest.mark.parametrize(
    ("command", "name", "old", "new"),
    [
        (QUICK, "t.yaml", b"yellow: 7", b"yellow: 8"),
        (QUICK, "t.json", b'"yellow": 7', b'"yellow": 8'),
        (QUICK, "t.csv", b"yellow: 7", b"yellow: 8"),
        (QUICK, "t.svg", b"#ffffff", b"#ffffee"),
        (QUICK, "t.png", b"IEND", b"IEND."),
        (QUICK, "t.pdf", b"%%EOF", b"%%EOF\n% a reader adds its notes here"),
        ("force build --points 60", "t.json", b'"name": "', b'"name": "My '),
        ("schema kit", "t.json", b'"title": "', b'"title": "My '),
        (f"next {HALF / 'table.yaml'}", "t.svg", b"#ffffff", b"#ffffee"),
        (f"export {HALF.parent / 'tables/aetherium.yaml'} --to tts", "t.json", b'"posX": ', b'"posX":  '),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) else "",
)
def test_the_least_change_by_hand_is_kept(run, command, name, old, new):
    run(f"{command} -o {name}")
    written = Path(name).read_bytes()
    assert old in written
    Path(name).write_bytes(edited := written.replace(old, new, 1))
    assert f"kept as {name}.bak" in run(f"{command} -o {name}").err
    assert Path(f"{name}.bak").read_bytes() == edited


@pytest.mark.parametrize("step", ["place t.yaml --auto", f"fix {TESTS / 'cases/two-to-move.yaml'} -o t.yaml"])
def test_a_table_that_was_played_on_or_mended_is_kept(run, step):
    run(f"{QUICK} --players-place -o t.yaml")
    assert run(step).code == 0
    work = Path("t.yaml").read_bytes()
    run(f"{QUICK} -o t.yaml")
    assert Path("t.yaml.bak").read_bytes() == work


def test_with_no_settings_folder_commands_work_and_keep_more_copies(run, monkeypatch):
    Path("blocked").touch()
    monkeypatch.setenv("BATTLESPACE_HOME", "blocked")
    assert [run(f"{QUICK} --seed {seed} -o t.yaml").code for seed in (1, 2)] == [0, 0]
    assert backups() == ["t.yaml.bak"]


def meanwhile(monkeypatch, command, action):
    """Do something once, just after a command's module has read its file."""
    actions = [action]

    def loading(*arguments, **options):
        setup = load(*arguments, **options)
        if actions:
            actions.pop()()
        return setup

    monkeypatch.setattr(command, "load", loading)


@pytest.mark.parametrize(
    ("command", "start", "words"),
    [
        (turns, HALF / "table.yaml", "place t.yaml --auto"),
        (enter, HALF.parent / "tables/aetherium.yaml", "enter t.yaml --side first --models 1 --symbol A -o t.yaml"),
    ],
    ids=["place", "enter"],
)
def test_two_commands_at_once_both_take_effect(run, monkeypatch, command, start, words):
    shutil.copy(start, "t.yaml")
    assert [run(words).code, run(words).code] == [0, 0]
    in_turn, codes = Path("t.yaml").read_bytes(), []

    def second():
        with pytest.raises(SystemExit) as ending:
            main(words.split())
        codes.append(ending.value.code)

    shutil.copy(start, "t.yaml")
    other = threading.Thread(target=second)
    meanwhile(monkeypatch, command, lambda: (other.start(), other.join(0.5)))
    monkeypatch.setattr("battlespace.generator.cli.terminal.guarded_output", nullcontext)
    codes.append(run(words).code)
    other.join()
    assert (codes, Path("t.yaml").read_bytes()) == ([0, 0], in_turn)
    assert list(contents()) == ["t.yaml"]


@pytest.mark.parametrize(
    ("command", "start", "words"),
    [
        (turns, HALF / "table.yaml", "place t.yaml --auto"),
        (fix, TESTS / "cases/two-to-move.yaml", "fix t.yaml -o t.yaml"),
    ],
    ids=["place", "fix"],
)
def test_a_file_that_is_saved_while_a_command_works_on_it_is_left_alone(run, monkeypatch, command, start, words):
    shutil.copy(start, "t.yaml")
    meanwhile(monkeypatch, command, lambda: Path("t.yaml").write_bytes(KIT.encode()))
    result = run(words)
    assert (result.code, contents()) == (2, {"t.yaml": KIT.encode()})
    assert "changed by something else" in result.err


def test_fix_onto_its_own_input_keeps_no_copy(run):
    Path("t.yaml").write_text(
        "scenario: quarter-mile\npieces:\n  - {id: d1, kind: model, side: defender, at: [4, 8]}\n"
        "  - {id: a1, kind: model, side: attacker, at: [24, 2]}\n"
    )
    assert "Mended by moving 1 piece" in run("fix t.yaml -o t.yaml").out
    assert backups() == []


def test_a_write_that_fails_leaves_no_copy(run):
    Path("mine.yaml").write_text(KIT)
    assert run(f"{QUICK} -o mine.yaml -o nowhere/t.yaml").code == 2
    assert (Path("mine.yaml").read_text(), backups()) == (KIT, [])


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture
def hold_open(monkeypatch):
    """Makes a file behave as on Windows while Excel or a PDF viewer has it, once it has been replaced `after` times."""

    def hold(name, after=0):
        replace, free = Path.replace, iter(range(after))

        def refusing(source, target):
            if target.name == name and next(free, None) is None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)

    return hold


@pytest.mark.parametrize("held", ["t.yaml", "t.csv", "t.json"])
def test_one_output_that_is_open_elsewhere_leaves_all_as_they_were(run, hold_open, held):
    run(f"{QUICK} --seed 1 -o t.csv -o t.json")
    Path("t.yaml").write_text(KIT)
    before = contents()
    hold_open(held)
    result = run(f"{QUICK} --seed 2 -o t.yaml -o new.yaml -o t.csv -o t.json")
    assert (result.code, contents()) == (2, before)
    assert result.err.startswith(f"{held}  cannot be replaced: it seems to be open in another program. Close it")


def test_a_file_that_cannot_be_put_back_is_named_with_its_old_copy(run, hold_open):
    run(f"{QUICK} --seed 1 -o t.yaml -o t.csv")
    before = contents()
    hold_open("t.yaml", after=1)
    hold_open("t.csv")
    assert "t.yaml  was written, but not all" in run(f"{QUICK} --seed 2 -o t.yaml -o t.csv").err
    assert Path("t.yaml.bak").read_bytes() == before["t.yaml"]


@pytest.mark.parametrize(("platform", "code"), [("win32", 1), ("linux", 2)])
def test_a_closed_pipe_as_windows_reports_it_changes_no_exit_code(monkeypatch, platform, code):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr(sys, "stdout", Closed())
        patch.setattr(sys, "platform", platform)
        with guarded_output():
            print("Not legal")
            sys.exit(1)
    assert ending.value.code == code


def test_a_windows_with_no_cpp_runtime_is_told_what_to_install():
    script = """
import sys
class Lacking:
    def find_spec(self, name, *_):
        if name == "typer":
            raise ImportError("DLL load failed while importing cp_model_helper")
sys.meta_path.insert(0, Lacking())
from battlespace.generator.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script, "list"], capture_output=True)
    assert done.returncode == 2 and b"Visual C++" in done.stderr and b"Traceback" not in done.stderr


def test_a_closed_pipe_stops_no_work_and_changes_no_exit_code(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    words = [*PROGRAM, *QUICK.split(), "--count", "3", "-o", f"{tmp_path}/{{seed}}.yaml"]
    done = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr, len(list(tmp_path.iterdir()))) == (0, b"", 3)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_an_error_in_words():
    with Path("/dev/full").open("w") as full:
        words = [*PROGRAM, "check", TESTS / "tables/frame-up.yaml", "--json"]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "The output could not be written: No space left on device. Send it somewhere else.\n"


def test_ctrl_c_while_a_library_loads_ends_quietly():
    script = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Interrupted:
    def find_spec(self, name, *_):
        if name == "typer":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("initialization failed") from None
sys.meta_path.insert(0, Interrupted())
from battlespace.generator.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script, "list"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
