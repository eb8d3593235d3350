"""A rolled seed remakes the secrets, so it is on no screen that both players see."""

import json
from itertools import count
from pathlib import Path

import pytest
from raiding import SAFEHOUSE

from battlespace.generator import api, load

ROLLED = 271828182
QUICK = "--effort 0 --models 2"


@pytest.fixture(autouse=True)
def rolls(monkeypatch):
    monkeypatch.setattr(api, "new_seed", count(ROLLED, 1000).__next__)


@pytest.mark.parametrize(
    "asked",
    [
        f"the-mule {QUICK}",
        f"the-mule {QUICK} --view defender",
        f"tick-tick-boom {QUICK}",
        f"cqb-raid --models 4,4 --site {SAFEHOUSE.as_posix()}",
        "service-denial --players-place",
    ],
)
def test_it_is_in_the_setup_file_and_in_no_message_name_or_sheet(run, asked):
    result = run(f"generate {asked} -o t-{{seed}}.svg")
    (sheet,), (kept,) = Path().glob("t-*.svg"), Path().glob("t-*.yaml")
    assert result.code == 0 and load(kept).seed == ROLLED and kept.name in result.out
    assert str(ROLLED) not in result.out + result.err + sheet.name + kept.name + sheet.read_text("utf-8")
    assert "None" not in result.out


@pytest.mark.parametrize("asked", ["the-mule --view referee", f"the-mule --seed {ROLLED}", "turf-war"])
def test_it_is_shown_to_the_referee_to_whoever_typed_it_and_where_it_gives_nothing_away(run, asked):
    out = run(f"generate {asked} {QUICK} -o t-{{seed}}.svg").out
    assert f", seed {ROLLED}." in out and f"--seed {ROLLED}" in out
    assert [path.name for path in Path().glob("t-*")] == [f"t-{ROLLED}.svg"]


def test_json_has_it_and_one_seed_does_not_give_the_next(run):
    tables = json.loads(run(f"generate the-mule {QUICK} --count 2 --json -o t-{{seed}}.yaml").out)
    assert [table["seed"] for table in tables] == [ROLLED, ROLLED + 1000]
    assert [load(table["files"][0]).seed for table in tables] == [ROLLED, ROLLED + 1000]


def test_an_older_setup_file_beside_the_sheet_is_not_replaced(run):
    Path("t.yaml").write_text("mine", "utf-8")
    run(f"generate the-mule {QUICK} -o t.svg")
    assert Path("t.yaml").read_text("utf-8") == "mine" and load("t-2.yaml").seed == ROLLED


def test_a_refusal_advises_a_change_and_names_no_seed(run):
    result = run("generate whats-in-the-box --board 8x8 --effort 0 --models 2")
    assert "--board" in result.err and str(ROLLED) not in result.err


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (f"the-mule {QUICK} --choose mule=d1 --choose edge=west", "--choose mule=SECRET --choose edge=west"),
        (f"cqb-raid --models 4,4 --choose anchor=office --site {SAFEHOUSE.as_posix()}", "--choose anchor=SECRET"),
    ],
)
def test_the_command_that_makes_it_again_has_no_pinned_secret(run, asked, words):
    assert words in run(f"generate {asked} --seed 1 -o t.yaml").out
