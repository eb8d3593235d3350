import json
import os
from pathlib import Path

import pytest
from scenes import TABLES

from battlespace.generator import BadInput, generate, load
from battlespace.generator.placing.together import Stuck
from battlespace.generator.search.attempt import Attempt

QUICK = "--effort 0 --kit none --models 2"
OWN = "id: duel\nname: Duel\nroles: [red, blue]\ncontrol: red\n"


def files():
    return sorted(path.name for path in Path().iterdir())


def test_with_no_output_it_never_overwrites(run):
    Path("turf-war.svg").write_text("mine")
    result = run(f"generate turf-war {QUICK}")
    assert result.code == 0
    assert "Wrote turf-war-2.yaml and turf-war-2.svg." in result.out
    assert f"seed {load('turf-war-2.yaml').seed}" in result.out
    assert Path("turf-war.svg").read_text() == "mine"


def test_count_gives_consecutive_seeds_and_json_lists_them(run):
    result = run(f"generate random {QUICK} --seed 7 --count 2 --json -o t{{seed}}.json")
    assert files() == ["t7.json", "t8.json"]
    assert [(t["seed"], t["files"], t["legal"]) for t in json.loads(result.out)] == [
        (7, ["t7.json"], True),
        (8, ["t8.json"], True),
    ]


def test_an_id_cannot_lead_out_of_the_folder(run):
    Path("own.yaml").write_text(OWN.replace("duel", "../duel"))
    assert run(f"generate own.yaml {QUICK}").code == 0
    assert files() == ["duel.svg", "duel.yaml", "own.yaml"]


@pytest.mark.parametrize("typed", ["north", "N", "North edge", "the north edge"])
def test_spellings_of_a_choice(run, typed):
    assert "edge=north" in run(f"generate recovery {QUICK} -o t.yaml --choose", f"edge={typed}").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hiest", 'Did you mean "heist"?'),
        ("randon", 'Did you mean "random"?'),
        ("recovery --set yelow=7", 'Did you mean "yellow"?'),
        ("recovery --set yellow=7,5", "decimals with a point"),
        ("recovery --set yellow", "NAME=VALUE"),
        ("recovery --set corner_leg=4 --set corner-leg=5", "given twice"),
        ("recovery --board 30", "--board"),
        ("recovery --board 300x22", "Are the units right?"),
        ("recovery --models 1,2,3", "attacker and defender"),
        ("recovery --seed -1", "--seed"),
        ("recovery --count 0", "--count"),
        ("recovery --count 2 -o t.yaml", "Put {seed} in its name"),
        ("recovery --eb 0", "--eb"),
        ("recovery --density lite", 'Did you mean "light"?'),
        ("recovery --kit sity", 'Did you mean "city"?'),
        ("recovery --keep terrain", "needs --from"),
        ("recovery --choose egde=north", 'Did you mean "edge"?'),
        ("recovery --choose edge=nort", 'Did you mean "north"?'),
        ("the-mule --choose edge=north", "Choose east or west."),
        ("turf-war --view atacker -o t.yaml", 'Did you mean "attacker"?'),
        ("turf-war -o t.txt", "end the name with"),
        ("turf-war -o t.yaml -o missing/t.yaml", "folder does not exist"),
    ],
)
def test_a_bad_option_exits_2_and_writes_nothing(run, words, cause):
    result = run(f"generate {QUICK} {words}")
    assert (result.code, result.out, files()) == (2, "", [])
    assert cause in result.err


@pytest.mark.parametrize(
    ("text", "words"), [(OWN, "mine.yaml --kit none"), ("pieces: []\n", "turf-war --kit mine.yaml")]
)
def test_a_users_kit_or_scenario_is_never_overwritten(run, text, words):
    Path("mine.yaml").write_text(text)
    result = run(f"generate {words} --effort 0 --models 2 -o ./mine.yaml")
    assert (result.code, Path("mine.yaml").read_text()) == (2, text)
    assert "would be overwritten" in result.err


def test_a_failed_write_leaves_the_old_files_and_no_draft(run, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("t.yaml").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    result = run(f"generate turf-war {QUICK} -o t.yaml -o t.json")
    assert (result.code, files(), Path("t.yaml").read_text()) == (2, ["t.yaml"], "old")
    assert "No space left" in result.err


def test_a_read_only_file_is_not_replaced(run, monkeypatch):
    Path("t.yaml").write_text("old")
    # File modes do not bind the administrator, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    assert "read-only" in run(f"generate turf-war {QUICK} -o t.yaml").err
    assert Path("t.yaml").read_text() == "old"


def test_a_proof_exits_3_and_names_the_rule(run):
    result = run("generate frame-up --effort 0 --kit none --models 1")
    assert (result.code, files()) == (3, [])
    assert "rule" in result.err


def test_giving_up_exits_4_and_claims_no_proof(run, monkeypatch):
    def stick(attempt):
        raise Stuck(next(piece for piece in attempt.table.pieces.values() if piece.kind == "model"))

    monkeypatch.setattr(Attempt, "run", stick)
    result = run(f"generate turf-war {QUICK}")
    assert (result.code, files()) == (4, [])
    assert "impossible" not in result.err.lower()


def test_a_misspelt_keep(run):
    result = run(f"generate turf-war {QUICK} --keep terain --from", TABLES / "recovery.yaml")
    assert result.code == 2
    assert 'Did you mean "terrain"?' in result.err


@pytest.mark.parametrize(
    ("scenario", "name", "said"),
    [
        ("service-denial", "impassable", '--impassable: "8" is no square'),
        ("heist", "kit", "--kit: expected a kit's name or file, not 8"),
        ("heist", "measures", "--set: expected a dict"),
        ("heist", "choices", "--choose: expected a dict"),
        ("heist", "source", "--from: expected a setup"),
        ("heist", "teams", "--team: expected a list"),
        ("cqb-raid", "site", "--site: expected a type of site"),
        ("cqb-raid", "doctrine", "--doctrine: expected a doctrine"),
        ("cqb-raid", "entry", '--entry: this site has no way in "8"'),
    ],
)
def test_a_number_in_place_of_names_is_bad_input_in_python(scenario, name, said):
    with pytest.raises(BadInput, match=said):
        generate(scenario, seed=1, effort=0, **{name: 8})
