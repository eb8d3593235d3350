import json
import re
from pathlib import Path

import pytest
from scenes import TABLES

LEGAL = TABLES / "recovery.yaml"


@pytest.fixture
def illegal(run):
    Path("bad.yaml").write_text(LEGAL.read_text().replace("at: [1.5, 11]", "at: [5, 11]"))


def test_version(run):
    result = run("--version")
    assert result.code == 0
    assert re.fullmatch(r"battlespace \d\S*\n", result.out)


@pytest.mark.parametrize("command", ["", "generate", "check", "render", "kit"])
def test_help_has_examples(run, command):
    result = run(f"{command} --help")
    assert result.code == 0
    assert "Example" in result.out


@pytest.mark.parametrize("words", ["", "genrate", "check", "render t.yaml", "list --jsn"])
def test_bad_usage_exits_2(run, words):
    assert run(words).code == 2


def test_list_shows_the_same_scenarios_as_text_and_as_json(run):
    entries, text = json.loads(run("list --json").out), run("list").out
    assert len(entries) >= 20
    assert all(entry["id"] in text and entry["game"] for entry in entries)


def test_kit_writes_a_file_that_reads_back_and_never_overwrites(run):
    assert run("kit city -o mine.yaml").code == 0
    assert run("kit mine.yaml").out == run("kit city").out == Path("mine.yaml").read_text()
    assert run("kit starter -o mine.yaml").code == 2
    assert run("kit city").out == Path("mine.yaml").read_text()


def test_check_exits_0_or_1_and_gives_the_line(run, illegal):
    assert run("check", LEGAL).code == 0
    result = run("check bad.yaml")
    assert result.code == 1
    assert result.out.startswith("bad.yaml:12  error  a1")


def test_check_as_json(run, illegal):
    result = run("check bad.yaml --json --report")
    verdict = json.loads(result.out)
    assert (result.code, verdict["legal"], "report" in verdict) == (1, False, True)
    assert verdict["violations"][0].keys() >= {"rule", "severity", "pieces", "measured", "required", "message"}


def test_tolerance(run, illegal):
    assert run("check bad.yaml --tolerance 10cm").code == 0
    assert run("check bad.yaml --tolerance -1").code == 2


def test_render_refuses_an_illegal_table_unless_forced(run, illegal):
    result = run("render bad.yaml -o map.svg")
    assert (result.code, Path("map.svg").exists()) == (1, False)
    assert "--force" in result.err
    assert run("render bad.yaml --force -o map.svg").code == 0
    assert "not legal" in Path("map.svg").read_text(encoding="utf-8").lower()


def test_a_map_is_not_taken_for_a_table(run):
    assert run("render -o map.svg", LEGAL).code == 0
    assert "map.svg  is a picture" in run("check map.svg").err


@pytest.mark.parametrize(("real", "typed"), [("heist.yaml", "heist"), ("t.yaml.txt", "t.yaml")])
def test_a_missing_file_suggests_one_that_is_there(run, real, typed):
    Path(real).touch()
    assert f'Did you mean "{real}"?' in run("check", typed).err


def test_a_file_name_cannot_steer_the_terminal(run):
    result = run("check", "\x1b[31m.yaml")
    assert result.code == 2
    assert "\x1b" not in result.err
