import json
from pathlib import Path

import pytest
from pdf_reading import page_texts
from pypdf import PdfReader

from battlespace.generator import check, generate, load
from battlespace.scenarios.setups.file import setup_data

QUICK = "--seed 1 --kit none --effort 0"
ZONERS = """Team,=Zoë & <Co> #1
Name,Rank,EB,Base,Keywords,Influence
Zoë,Leader,30,40,,9
=Razor,,20,,{keywords},1
Ganger,Gonk,5,,,
"""
LAWMEN = (
    "name: Lawmen\nmodels:\n  - {name: Sarge, rank: leader, eb: 40, skills: {influence: 1}}\n  - {name: Cop, eb: 20}\n"
)


@pytest.fixture
def teams(run):
    Path("zoners.csv").write_text(ZONERS.format(keywords=""), encoding="utf-8")
    Path("lawmen.yaml").write_text(LAWMEN)
    return "--team zoners.csv --team lawmen.yaml"


def text_of(name):
    return " ".join(page_texts(name))


def test_teams_roll_off_stand_on_their_own_bases_and_print_as_typed(run, teams):
    # Influence 10 against 1: no roll of 2 to 5 makes that up, and in Turf War the higher total defends.
    result = run(f"generate turf-war {QUICK} {teams} --eb 60 -o t.yaml -o t.pdf")
    setup = load("t.yaml")
    assert {role: team.name for role, team in setup.teams.items()} == {
        "attacker": "Lawmen",
        "defender": "=Zoë & <Co> #1",
    }
    zoe = next(piece for piece in setup.pieces if piece.name == "Zoë")
    assert (zoe.side, zoe.eb, zoe.form.diameter) == ("defender", 30, pytest.approx(40 / 25.4, abs=1e-4))
    assert check(setup, tolerance=0).violations == ()
    assert setup.roll_off
    assert all(line in result.out for line in setup.roll_off)
    assert all(name in text_of("t.pdf") for name in ("=Zoë & <Co> #1", "=Razor", "Sarge"))
    assert setup_data(generate(setup.scenario, seed=setup.seed, **setup.options)) == setup_data(setup)


def test_named_roles_skip_the_roll_off(run, teams):
    assert run(f"generate turf-war {QUICK} --team attacker=zoners.csv --team Defender=lawmen.yaml -o t.yaml").code == 0
    assert (load("t.yaml").teams["defender"].name, load("t.yaml").roll_off) == ("Lawmen", ())


@pytest.mark.parametrize(("scenario", "eb", "code"), [("pit-fight", 55, 0), ("pit-fight", 54, 1), ("turf-war", 59, 1)])
def test_a_team_over_its_budget_gets_no_table(run, teams, scenario, eb, code):
    # The Zoners cost 55 and the Lawmen 60, who as the defender of a finale have 10 more.
    result = run(f"generate {scenario} {QUICK} {teams} --eb {eb} -o t.yaml")
    assert (result.code, Path("t.yaml").exists()) == (code, not code)


def test_an_animal_is_named_and_kept_out_of_rgb_wtf(run, teams):
    Path("pets.csv").write_text(ZONERS.format(keywords="Animal"), encoding="utf-8")
    result = run(f"generate rgb-wtf {QUICK} {teams} --team pets.csv")
    assert (result.code, "=Razor may not play" in result.err) == (1, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--team zoners.csv", "needs 2 teams"),
        ("{teams} --models 6", "leave out --models"),
        ("--team attacker=zoners.csv --team lawmen.yaml", "role of every team"),
        ("--team atacker=zoners.csv --team defender=lawmen.yaml", 'Did you mean "attacker"?'),
        ("{teams} -o lawmen.yaml", "would be overwritten"),
        ("--secrets blank --choose mule=d1", "leaves to the player"),
        ("--secrets blnk", 'Did you mean "blank"?'),
        ("--units feet", "in, cm"),
        ("--paper a5", "--paper"),
    ],
)
def test_options_that_do_not_go_together(run, teams, options, message):
    result = run(f"generate the-mule {QUICK} {options.format(teams=teams)}")
    assert (result.code, message in result.err) == (2, True), result.err


def test_blank_secrets_are_in_no_file(run):
    assert run(f"generate whats-in-the-box {QUICK} --secrets blank -o box.json").code == 0
    assert not any("value" in piece for piece in json.loads(Path("box.json").read_text())["pieces"])
    assert run(f"generate secret-stash {QUICK} --secrets blank -o stash.json").code == 0
    assert load("stash.json").secrets == {}
    assert all(piece.value for piece in load("stash.json").pieces if piece.kind == "objective")  # these lie face up


def test_a_zones_only_sheet_has_no_models_and_its_file_proves_that_there_is_room(run):
    assert run(f"generate recovery {QUICK} --models 9 --zones-only -o z.yaml -o z.svg").code == 0
    assert run(f"generate recovery {QUICK} --models 9 -o m.yaml -o m.svg").code == 0
    assert (">a9<" in Path("m.svg").read_text(), ">a9<" in Path("z.svg").read_text()) == (True, False)
    assert sum(piece.kind == "model" and bool(piece.at) for piece in load("z.yaml").pieces) == 18
    assert run("render m.yaml --zones-only -o again.svg").code == 0
    assert Path("again.svg").read_bytes() == Path("z.svg").read_bytes()


@pytest.mark.parametrize("scenario", ["heist", "secret-stash", "crossing-barricades", "cheap-to-shoot-firefight"])
def test_a_table_written_in_centimetres_is_still_legal_with_nothing_forgiven(run, scenario):
    assert run(f"generate {scenario} --seed 2 --effort 0 --models 3 --units cm -o t.yaml").code == 0
    assert "units: cm" in Path("t.yaml").read_text()
    assert check("t.yaml", tolerance=0).violations == ()


def test_the_extension_and_the_paper_pick_the_format(run):
    assert run(f"generate turf-war {QUICK} --paper Letter -o t.pdf -o t.png").code == 0
    assert sorted(map(round, PdfReader("t.pdf").pages[0].mediabox[2:])) == [612, 792]
    assert Path("t.png").read_bytes().startswith(b"\x89PNG")


def test_a_mistyped_tag_gets_a_warning(run):
    assert run(f"generate turf-war {QUICK} -o t.yaml").code == 0
    Path("t.yaml").write_text(Path("t.yaml").read_text().replace("[leader]", "[leeder, lawmen]", 1))
    assert [(v.severity, 'Did you mean "leader"?' in v.message) for v in check("t.yaml").violations] == [
        ("warning", True)
    ]
