"""A game of the user's own, from its file to the sheet."""

import re
import shutil
from pathlib import Path

import pytest

from battlespace.generator import BadInput, check, generate, load

CASE = Path(__file__).parents[1] / "cases" / "own-game"
MISSION = "id: m\nname: M\ngame: g.yaml\nroles: [red, blue]\n"


def mission(folder, game, more=""):
    (folder / "g.yaml").write_text(f"id: g\nname: G\n{game}")
    (folder / "m.yaml").write_text(MISSION + more)
    return folder / "m.yaml"


def test_three_wells_works_as_typed_and_its_table_needs_no_other_file(run):
    shutil.copytree(CASE, "case")
    made = run("generate case/three-wells.yaml --kit case/box.yaml --seed 1 --effort 0 -o t.yaml -o t.csv -o t.svg")
    shutil.rmtree("case")
    assert (made.code, run("check t.yaml t.csv --tolerance 0").code) == (0, 0)
    setup, sheet = load("t.yaml"), Path("t.svg").read_text(encoding="utf-8")
    assert {piece.kind for piece in setup.pieces} == {"wood", "rock", "hedge", "objective", "model"}
    wells = sorted(piece.at for piece in setup.pieces if piece.kind == "objective")
    assert [(round(x), round(y)) for x, y in wells] == [(12, 36), (24, 24), (36, 12)]
    assert "Woodland Skirmish" in sheet
    foreign = r"Combat Zone|Cyberpunk|Control|Gonk|Leader|Limiter|\bRED\b|\bEB\b|Street\b"
    assert not re.search(foreign, sheet + made.out + Path("t.yaml").read_text(encoding="utf-8"))


def test_an_id_and_a_name_are_a_whole_game(tmp_path):
    setup = generate(mission(tmp_path, ""), seed=1, effort=0, kit="none", models=2)
    assert (setup.game.name, [piece.tags for piece in setup.pieces], check(setup).legal) == ("G", [()] * 4, True)


def test_the_file_that_game_writes_is_a_game(run):
    assert [run("game -o g.yaml").code for _ in range(2)] == [0, 2]
    Path("m.yaml").write_text(MISSION + "roll_off: {die: d6}\nsetup: [{kind: treasure, count: 2}]")
    setup = generate("m.yaml", seed=1, effort=0, kit="none", models=3)
    assert [piece.tags for piece in setup.pieces if piece.side == "red"] == [("captain",), (), ()]
    assert [piece.form.diameter for piece in setup.pieces if piece.kind == "treasure"] == [1.5748] * 2


def test_a_game_in_centimetres_reads_its_scenarios_in_them(tmp_path):
    path = mission(tmp_path, "units: cm\nboard: 127 x 127", "measures: {zone: 25.4}")
    setup = generate(path, seed=1, effort=0, kit="none", models=1)
    assert (setup.units, setup.board.width, setup.measures["zone"]) == ("cm", pytest.approx(50), 10)


@pytest.mark.parametrize(("points", "rules"), [(100, []), (101, ["points"])])
def test_a_side_is_held_to_the_games_points(tmp_path, points, rules):
    (tmp_path / "t.yaml").write_text(
        "scenario: {id: m, name: M, roles: [red, blue], game: {id: g, name: G, points: 100}}\npieces:\n"
        f"  - {{id: r1, kind: model, side: red, at: [2, 2], points: {points}}}\n"
        "  - {id: b1, kind: model, side: blue, at: [9, 9]}\n"
    )
    assert [violation.rule for violation in check(tmp_path / "t.yaml").violations] == rules


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("bord: [48, 48]", 'g.yaml:3  no key "bord". Did you mean "board"?'),
        ("kinds:\n  wood: {traits: [aera]}", 'g.yaml:4  no trait "aera". Did you mean "area"?'),
        ("kinds:\n  wood: {traits: [terrain]}", "g.yaml:4  say what wood is"),
        ("kinds:\n  wood: {traits: [solid, area]}", "g.yaml:4  wood is solid, so it cannot be area too"),
        ("measures:\n  move: {length: 6, colour: red}", "g.yaml:4  colour: write a colour as six hex digits"),
        ("dice: [six]", "g.yaml:3  dice: write a die like d6"),
        ("rules:\n  - {id: a, largest_gap: yellow}", 'g.yaml:4  no measure "yellow"'),
        ("rules:\n  - {id: a, table_share: {at_least: 25}}", "g.yaml:4  at_least: expected a share"),
    ],
)
def test_a_slip_gets_its_line_and_cause(tmp_path, game, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        generate(mission(tmp_path, game))


def test_generate_meets_the_rules_on_the_terrain_as_a_whole(tmp_path):
    game = """board: [24, 24]
traits: [dense]
kinds:
  wood: {traits: [area, dense], size: [6, 4]}
  rock: {traits: [solid], diameter: 3}
rules:
  - {id: covered, table_share: {at_least: 27%, at_most: 32%}}
  - {id: dense, pieces: {kind: dense}, piece_share: {at_least: 50%}}
  - {id: gap, largest_gap: 8}
"""
    setup = generate(mission(tmp_path, game), seed=1, effort=0, models=2)
    terrain = [piece for piece in setup.pieces if piece.is_a("terrain")]
    assert 0.27 <= sum(piece.form.area for piece in terrain) / 576 <= 0.321
    assert 2 * sum(piece.kind == "wood" for piece in terrain) >= len(terrain)
    assert check(setup, tolerance=0).violations == ()


@pytest.mark.parametrize("name", ["three-beacons", "crossed-lines", "the-strongroom"])
def test_the_generic_missions_give_legal_tables_with_no_ranks(name):
    setup = generate(name, seed=1, effort=0, density="light", models=3)
    assert check(setup, tolerance=0).violations == ()
    assert not any(piece.tags for piece in setup.pieces)


@pytest.mark.parametrize(
    ("roles", "ids"), [("[player 1, player 2]", ["pa1", "pb1"]), ("[team x, team y]", ["tx1", "y1"])]
)
def test_roles_that_start_alike_get_short_ids(tmp_path, roles, ids):
    path = mission(tmp_path, "")
    path.write_text(MISSION.replace("[red, blue]", roles))
    assert [piece.id for piece in generate(path, seed=1, effort=0, kit="none", models=1).pieces] == ids
