"""A game of the user's own, from its file to the sheet."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from svg_reading import Page

from battlespace.constraints.briefing import briefing_of
from battlespace.constraints.views import project
from battlespace.generator import BadInput, check, generate, load, next_step, save
from battlespace.generator.event.plan import plan_event
from battlespace.output.map.zones import marked_ground
from battlespace.scenarios.event_file import read_event
from battlespace.scenarios.setups.update import update_setup_file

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
    assert [piece.form.diameter for piece in setup.pieces if piece.kind == "treasure"] == pytest.approx([4 / 2.54] * 2)


def test_a_game_in_centimetres_reads_its_scenarios_in_them(tmp_path):
    path = mission(tmp_path, "units: cm\nboard: 127 x 127", "measures: {zone: 25.4}")
    setup = generate(path, seed=1, effort=0, kit="none", models=1)
    assert (setup.units, setup.board.width, setup.measures["zone"]) == ("cm", pytest.approx(50), pytest.approx(10))


@pytest.mark.parametrize(("points", "rules"), [(100, []), (101, ["budget"])])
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
        ("measures:\n  move: {length: 6, colour: rose}", "g.yaml:4  colour: write red, orange"),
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


WARBANDS = "ranks: {wizard: 1, apprentice: 1, soldier: rest}\nskills: [iron will]\npoints: 100\ndice: [d20]\n"
ASH = """name: Ash
models:
  - {name: Ysolde, rank: wizard, points: 50, skills: {Iron Will: 30}}
  - {name: Thug, rank: soldier, points: 25 pts, count: 2, base: 25}
"""


@pytest.fixture
def warbands(run):
    mission(Path(), WARBANDS, "roll_off: {die: d20, add: iron will, of: leader, reroll: true}\n")
    Path("ash.yaml").write_text(ASH)
    Path("elm.csv").write_text("Name,Rank,Points,Iron will\nOdo,Wizard,60,1\n")
    return "generate m.yaml --seed 1 --effort 0 --kit none --team elm.csv --team ash.yaml"


def test_teams_of_an_own_game_roll_off_and_are_written_in_its_words(run, warbands):
    made = run(f"{warbands} --points 120 -o t.yaml -o t.csv -o t.svg")
    assert (made.code, run("check t.yaml t.csv").code) == (0, 0)
    # A d20 plus 30 beats any d20 plus 1.
    assert "+ 30 Wizard's Iron Will" in made.out
    for name in ("t.yaml", "t.csv"):
        setup = load(name)
        red = [(piece.tags, piece.eb) for piece in setup.pieces if piece.side == "red"]
        assert (setup.eb, red) == (120, [(("wizard",), 50), (("soldier",), 25), (("soldier",), 25)])
        assert not re.search(r"(?i)\beb\b|cred|crit", Path(name).read_text(encoding="utf-8"))
    sheet = Page(Path("t.svg").read_text(encoding="utf-8")).prose
    assert "Wizard: re1. Soldiers: re2, re3." in sheet
    assert "Costs 100 of 120 points." in sheet


def test_a_team_over_the_points_or_with_a_strange_rank_is_refused(run, warbands):
    over = run(f"{warbands} --points 99")
    assert (over.code, "costs 100 points and may cost at most 99 points" in over.err) == (1, True)
    Path("ash.yaml").write_text(ASH.replace("wizard", "gonk"))
    assert 'ash.yaml:3  no rank "gonk". Use one of: wizard, apprentice, soldier.' in run(warbands).err


def test_a_changed_cost_stays_in_the_files_own_column(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Scenario,three-beacons\nPoints,50\n\nId,Kind,Side,X,Y,Points\nm1,model,attacker,2,2,5\n")
    before = load(path)
    after = replace(before, eb=60, pieces=(replace(before.pieces[0], eb=7),))
    assert update_setup_file(path, before, after, path).decode() == path.read_text().replace("50", "60")[:-2] + "7\n"


def test_a_briefing_names_points_and_a_measure_of_several_words(tmp_path):
    game = "measures: {zone of control: {length: 8, colour: blue}}\npoints: 100"
    path = mission(tmp_path, game, "briefing: {win: 'Kill {half-up of red points} within {zone of control}.'}")
    setup = generate(path, seed=1, effort=0, kit="none", models=1)
    assert briefing_of(project(setup)).ending == (
        "Kill half (rounded up) of their points within Zone of control (8 in).",
    )


def test_a_table_in_centimetres_is_written_in_round_figures(tmp_path):
    game = (
        "units: cm\nboard: [60, 60]\nmeasures: {base: 25mm}\nkinds: {hut: {traits: [solid], size: [11, 7], owned: 2}}"
    )
    save(generate(mission(tmp_path, game), seed=1, effort=0, models=1), tmp_path / "t.yaml")
    text = (tmp_path / "t.yaml").read_text(encoding="utf-8")
    assert (text.count("size: [11, 7]"), "board: [60, 60]\nseed" in text) == (3, True)
    assert not re.search(r"\.\d{4}", text)


def test_a_pond_is_laid_and_a_lake_that_is_too_large_is_named(tmp_path):
    kinds = "pond: {traits: [open], diameter: 5}, lake: {traits: [open], diameter: 20, owned: 1}, rock: {traits: solid}"
    setup = generate(mission(tmp_path, f"board: [24, 24]\nkinds: {{{kinds}}}"), seed=1, effort=0, models=1)
    assert [piece.kind for piece in setup.pieces if piece.is_water] == ["pond"]
    assert setup.notes == ("Left on the shelf, with no place on this table: 1 lake.",)
    assert setup.options["kit"] == "assumed"


@pytest.mark.parametrize(("x", "is_clear"), [(9.1, True), (8.9, False)])
def test_generated_terrain_keeps_out_of_the_water(tmp_path, x, is_clear):
    (tmp_path / "t.yaml").write_text(
        "scenario: three-beacons\npieces:\n  - {id: p, kind: water, at: [4, 4], diameter: 4}\n"
        f"  - {{id: z, kind: area, at: [{x}, 4], size: [6, 4]}}\n"
    )
    table = load(tmp_path / "t.yaml").table()
    rule = next(rule for rule in table.scenario.rules if rule.id == "terrain-on-land")
    assert (not list(rule.violations(table))) == is_clear


def test_a_kinds_floors_are_on_its_pieces_and_an_assumed_ladder_reaches_them(tmp_path):
    kinds = "ruin: {traits: solid, size: [5, 4], wall: 0.25, floors: [4], owned: 1}, ladder: {traits: ladder, owned: 1}"
    setup = generate(mission(tmp_path, f"kinds: {{{kinds}}}"), seed=1, effort=0, models=1, use_all=True)
    assert [(p.kind, p.height, p.floors) for p in setup.pieces[:2]] == [("ruin", 4, (4,)), ("ladder", 4, ())]


def test_the_zone_of_a_rank_is_drawn_within_that_of_its_side(tmp_path):
    rules = """rules:
  - {id: a, pieces: {side: red, not: {tags: scout}}, fully_in: {outline: [[0, 0], [36, 0], [36, 6], [0, 6]]}}
  - {id: b, pieces: {side: red, tags: scout}, fully_in: {outline: [[0, 0], [36, 0], [36, 15], [0, 15]]}}
"""
    setup = generate(mission(tmp_path, "ranks: {scout: 1}", rules), seed=1, effort=0, kit="none", models=2)
    assert marked_ground(setup.table()).lines.bounds == pytest.approx((0, 6, 36, 6), abs=0.02)


def bare_table(path, **options):
    return generate(path, seed=1, effort=0, kit="none", **{"models": 1, **options})


def without_terrain_rules(name, folder):
    """Copy a case, less the rules that only a table full of terrain meets, which is slow to make."""
    shutil.copytree(CASE, folder, dirs_exist_ok=True)
    lines = (CASE / name).read_text(encoding="utf-8").splitlines(keepends=True)
    (folder / name).write_text("".join(line for line in lines if not re.search("_share|largest_gap", line)))
    return folder / name


def test_steps_with_no_words_are_listed_beside_those_that_have_some(tmp_path):
    setup = bare_table(without_terrain_rules("the-hoard.yaml", tmp_path), choices={"edge": "west"})
    assert project(setup).steps[2:] == (
        "First's edge is already chosen: west.",
        "First deploys.",
        "Second deploys.",
    )


def test_tokens_stand_exactly_on_points_in_centimetres_and_an_empty_step_is_not_listed(tmp_path):
    setup = bare_table(without_terrain_rules("uplink.yaml", tmp_path))
    spots = sorted(tuple(round(n * 2.54, 6) for n in piece.at) for piece in setup.pieces if piece.is_a("token"))
    assert (spots, check(setup, tolerance=0).legal) == ([(30, 60), (60, 60), (90, 60)], True)
    assert sum("Alpha deploys" in line for line in project(setup).steps) == 1
    rule = next(rule for rule in setup.table().scenario.rules if rule.id == "bravo-deploys")
    assert rule.pieces.each(setup.table()) == "each Bravo model not tagged infiltrator"


def test_a_side_with_a_plural_name_takes_plural_verbs(tmp_path):
    path = mission(tmp_path, "", "control: raiders\nchoices: {edge: {by: raiders, among: edges}}")
    path.write_text(path.read_text().replace("[red, blue]", "[raiders, boss]"))
    setup = bare_table(path, players_place=True)
    assert project(setup).steps == ("The raiders choose the raiders' edge.", "The raiders deploy.", "Boss deploys.")
    assert str(next_step(setup).text).startswith("The raiders choose their edge")
    assert ("Raiders take the first turn.",) in [section.lines for section in briefing_of(project(setup)).sections]


def test_the_note_on_unused_pieces_gives_their_plurals_and_the_true_reason(tmp_path):
    kinds = "sky gantry: {traits: walkway, owned: 2}, big box: {traits: solid, size: [30, 30], owned: 2}"
    setup = generate(mission(tmp_path, f"board: [12, 12]\nkinds: {{{kinds}}}"), seed=1, effort=0, models=1)
    assert setup.notes == (
        "Left on the shelf, with no place on this table: 2 big boxes.",
        "Left on the shelf, as nothing is built upwards at effort 0: 2 sky gantries.",
    )


def test_a_kit_and_a_team_in_centimetres_are_written_in_round_figures(run):
    assert "size: [20, 15], height: 8," in run(f"kit {(CASE / 'vector.yaml').as_posix()}").out
    Path("team.yaml").write_text("models: [{name: Walker, base: 55}]")
    setup = bare_table(mission(Path(), "units: cm"), models=None, teams=["team.yaml", "team.yaml"])
    assert setup.options["teams"][0]["models"] == [{"name": "Walker", "base": "55mm"}]


def test_an_event_sets_the_points(tmp_path):
    mission(tmp_path, "points: 100")
    (tmp_path / "e.yaml").write_text("tables: 1\nrounds: [m.yaml]\npoints: 250")
    assert plan_event(read_event(tmp_path / "e.yaml"), 1).tables[0].rounds[0].request().eb == 250


def test_a_piece_too_large_for_the_board_is_no_tables_share_of_the_stock(tmp_path):
    mission(tmp_path, "")
    (tmp_path / "club.yaml").write_text("pieces: [{kind: building, size: [40, 40]}, {kind: container, count: 4}]")
    (tmp_path / "e.yaml").write_text("tables: 2\nrounds: [m.yaml]\nstock: club.yaml")
    tables = plan_event(read_event(tmp_path / "e.yaml"), 1).tables
    assert [sum(piece.kind == "container" for piece in table.limit.elements()) for table in tables] == [2, 2]


def test_one_face_down_entry_needs_no_list(tmp_path):
    more = "setup: [{kind: objective, values: [7]}]\nface_down: {pieces: {kind: objective}, known_to: red}"
    setup = bare_table(mission(tmp_path, "", more))
    assert [project(setup, side).table.pieces["o1"].value for side in ("red", "blue")] == [7, None]
