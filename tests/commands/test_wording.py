"""Hints, notes and names that must fit the table at hand."""

import shlex
import sys
from pathlib import Path

import pytest
from svg_reading import flags_printed

from battlespace.constraints.model.setup import flags_of
from battlespace.constraints.words import possessive, the_role
from battlespace.generator import load
from battlespace.output.pages.sheet import sheet_pages

QUICK = "--effort 0 --kit none --models 2"


@pytest.mark.parametrize(
    ("options", "told"), [("--eb 199", True), ("--eb 200", False), ("--eb 100 --board 30x22", False)]
)
def test_a_small_game_of_heist_is_told_of_the_small_form(run, options, told):
    assert ("small form: add --board 30x22" in run(f"generate heist {QUICK} {options} -o t.yaml").out) == told


@pytest.mark.parametrize(
    ("request_", "of_report"),
    [
        (f"the-mule {QUICK} --symmetric", "Open share"),
        (f"recovery {QUICK} --players-place", "Open share"),
        ("classic-firefight --effort 0 --models 2", "First shots"),
        ("service-denial", "Cut off"),
        ("cqb-raid --effort 0", "Choke points"),
    ],
)
def test_generate_prints_six_lines_at_most_and_the_report_has_the_rest(run, request_, of_report):
    short, long = (run(f"generate {request_} --seed 1 -o t.yaml {flag}").out for flag in ("", "--report"))
    assert len(short.splitlines()) <= 6 and short.endswith("Wrote t.yaml.\n")
    assert of_report in long and of_report not in short


def test_lines_that_do_not_fit_are_counted(run, monkeypatch):
    monkeypatch.setattr("battlespace.generator.plugin.summary_lines", lambda *_: list("abcdef"))
    lines = run(f"generate turf-war {QUICK} -o t.yaml").out.splitlines()
    assert lines[:4] == ["a", "b", "c", "And 3 more lines, which --report prints."] and len(lines) == 6


def test_the_report_is_not_worked_out_unless_it_is_asked_for(run, monkeypatch):
    monkeypatch.setattr("battlespace.constraints.checking.checker.TableMetrics", None)
    assert run(f"generate turf-war {QUICK} -o t.yaml -o t.svg").code == 0


def test_the_hint_names_a_band_that_is_in_use(run):
    assert "--set red=3.5." in run(f"generate turf-war {QUICK} -o t.yaml").out
    assert "measures: {red: 3.5}" in run("check t.yaml").out


@pytest.mark.parametrize(
    ("role", "words"),
    [("attacker", "the attacker's"), ("wardens", "the wardens'"), ("player-a", "Player A's"), ("blue", "Blue's")],
)
def test_a_role_is_worded_as_a_noun_or_as_a_name(role, words):
    assert possessive(the_role(role)) == words


def test_the_pick_list_gives_a_slanted_outline_its_own_size(run):
    run("render -o t.svg", Path(__file__).parents[1] / "cases/tables/slanted-outline.yaml")
    assert "6 \N{MULTIPLICATION SIGN} 4 " in Path("t.svg").read_text(encoding="utf-8")


def test_the_printed_command_and_the_sheets_seed_line_each_make_the_table_again(run):
    out = run(f"generate turf-war {QUICK} --set red=4 --symmetric -o t.yaml").out
    command = out.partition("To make it again: battlespace ")[2].splitlines()[0]
    on_sheet = flags_printed(sheet_pages(load("t.yaml")))
    for words in (command, f"generate turf-war {on_sheet}"):
        assert run("", *shlex.split(words), "-o", "again.yaml").code == 0
        assert Path("again.yaml").read_bytes() == Path("t.yaml").read_bytes()


@pytest.mark.parametrize(
    ("word", "on_windows", "elsewhere"),
    [
        ("kits/Zoë.csv", "kits/Zoë.csv", "kits/Zoë.csv"),
        ("Sam's kit (2).csv", '"Sam\'s kit (2).csv"', '"Sam\'s kit (2).csv"'),
        (r"C:\Club\a&b.csv", r'"C:\Club\a&b.csv"', r'"C:\Club\a&b.csv"'),
        (r"\\nas\kit.csv", r'"\\nas\kit.csv"', r"'\\nas\kit.csv'"),
        ('7.5"', '"7.5"""', "'7.5\"'"),
        ("kits\\", r'"kits\\"', "'kits\\'"),
        ("$5.csv", '"$5.csv"', "'$5.csv'"),
    ],
)
def test_a_command_is_quoted_for_the_shell_that_it_is_typed_into(word, on_windows, elsewhere, monkeypatch):
    for platform, typed in (("win32", on_windows), ("darwin", elsewhere)):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            assert list(flags_of({"kit": word})) == [f"--kit {typed}"]
    assert shlex.split(elsewhere) == [word]


def test_the_printed_command_quotes_files_as_every_shell_reads_them(run):
    run("scenario turf-war -o", "my war.yaml")
    run("kit starter -o", "my kit.yaml")
    out = run("generate --effort 0 --seed 1 --models 2 -o t.yaml --kit", "my kit.yaml", "my war.yaml").out
    assert 'generate "my war.yaml" --seed 1' in out and '--kit "my kit.yaml"' in out
