import io
import re
import sys
import threading

from battlespace.generator.cli import terminal


def sections(text):
    return dict(re.findall(r"^(\S[^\n]*):\n((?:  [^\n]*\n)+)", text, re.MULTILINE))


def test_commands_are_grouped_by_job(run):
    found = sections(run("--help").out)
    assert "  generate " in found["Make and print a table"] and "  place " in found["Set up, check and mend"]
    assert "--install-completion" in found["Options"]


def test_the_options_of_generate_are_grouped_by_game(run):
    found = sections(run("generate --help").out)
    assert "--effort" in found["Any game"] and "--sight" in found["Open tables"] and "--site" in found["Modern CQB"]


class Terminal(io.StringIO):
    written = threading.Event()

    def isatty(self):
        return True

    def flush(self):
        self.written.set()


def test_long_work_shows_on_a_terminal_and_is_wiped_after(monkeypatch):
    monkeypatch.setattr(terminal, "_PATIENCE", 0)
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    with terminal.working("Searching"):
        assert screen.written.wait(30)
    assert re.fullmatch(r"(\rSearching\.\.\. \d+ s)+\r +\r", screen.getvalue())


def test_long_work_shows_nothing_in_a_pipe(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "_PATIENCE", 0)
    with terminal.working("Searching"):
        pass
    assert capsys.readouterr().err == ""
