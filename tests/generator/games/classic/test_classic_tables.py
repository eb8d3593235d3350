import json
from functools import cache
from pathlib import Path

import pytest
from scenes import setup_of
from svg_reading import printed

from battlespace.constraints.errors import BadInput, IllegalTable, Impossible, NoTableFound
from battlespace.generator import check, fix, generate, load, save
from battlespace.generator.registry import editing_for
from battlespace.output import render_svg
from battlespace.output.pages.sheet import sheet_pages
from battlespace.scenarios.setups.file import setup_data

SCENARIO = "classic-firefight"
SQUAD = [
    {"profile": "Veteran", "gear": ["Leader", "Light Laser"]},
    {"profile": "Average", "gear": ["Sub-Leader", "Riot Shield", "Heavy Pistol"]},
    {"profile": "Average", "count": 2, "gear": ["Sniper Rifle", "Cyber Eyes"]},
]
MINE = {"name": "Mine", "budget": 200, "costs": {"Riot Shield": 4}, "groups": [{"name": "Alpha", "figures": SQUAD}]}
THEIRS = {
    "stats": {"Sentinel": {"move": 4}},
    "groups": [{"figures": [{"profile": "Sentinel", "gear": ["Autocannon"]}]}],
}


@cache
def built():
    return generate(SCENARIO, seed=1, points=90)


@cache
def given():
    return generate(SCENARIO, seed=2, teams={"defender": MINE, "attacker": THEIRS}, density="light", effort=0)


def model(id, x, y, **keys):
    return {"id": id, "kind": "model", "side": "defender" if id[0] == "d" else "attacker", "at": [x, y], **keys}


def table(*pieces, **keys):
    return setup_of({"scenario": SCENARIO, "pieces": list(pieces), **keys})


def rules(setup, **options):
    return [violation.rule for violation in check(setup, **options).violations]


@pytest.mark.parametrize("made", [built, given])
def test_the_written_table_is_legal_with_no_forgiveness_and_no_opening_shot(made, tmp_path):
    save(made(), tmp_path / "table.yaml")
    verdict = check(tmp_path / "table.yaml", tolerance=0)
    assert verdict.violations == () and verdict.report()["opening_shots"] == []
    data = setup_data(load(tmp_path / "table.yaml"))
    assert data == setup_data(made()) and data["board"] == [120, 90] and data["measures"]["leader"] == 15
    doors = [piece["tags"] for piece in data["pieces"] if piece["kind"] == "building"]
    assert doors and all(tags in (["normal-door"], ["strong-door"], ["impregnable-door"]) for tags in doors)


@cache
def built_on_bare_ground():
    return generate(SCENARIO, seed=1, points=90, kit="none", effort=0)


@pytest.mark.parametrize("made", [built_on_bare_ground, given])
def test_the_recorded_options_remake_the_table(made):
    options = json.loads(json.dumps(setup_data(made())["options"]))
    assert setup_data(generate(made().scenario, seed=made().seed, **options)) == setup_data(made())


def test_given_forces_stand_on_the_table_as_listed():
    models = {piece["id"]: piece for piece in setup_data(given())["pieces"] if piece["kind"] == "model"}
    assert list(models) == ["a1", "d1", "d2", "d3", "d4"]
    assert (models["a1"]["profile"], models["a1"]["diameter"]) == ("Sentinel Enforcer", 4)
    assert (models["d4"]["group"], models["d4"]["gear"]) == ("Alpha", ["Sniper Rifle", "Cyber Eyes"])
    assert setup_data(given())["forces"]["attacker"] == {"stats": {"sentinel enforcer": {"move": 4}}}


def test_kept_terrain_keeps_its_doors_and_the_forces_stay():
    again = generate(SCENARIO, seed=5, source=given(), effort=0)
    terrain = [[piece for piece in setup.pieces if piece.is_a("terrain")] for setup in (again, given())]
    assert terrain[0] == terrain[1] and again.forces == given().forces


def test_an_illegal_force_makes_no_table():
    with pytest.raises(IllegalTable, match="costs 149 points and may cost at most 148"):
        generate(SCENARIO, teams=[MINE, THEIRS], points=148)  # 50 + 21 + 2 * 39


@pytest.mark.parametrize("options", [{"teams": [MINE]}, {"teams": [MINE, THEIRS], "models": 3}, {"eb": 100}])
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(BadInput):
        generate(SCENARIO, **options)


def test_too_many_figures_are_impossible_only_if_their_number_was_asked_for():
    cramped = {"seed": 1, "board": "4x3", "kit": "none"}
    with pytest.raises(NoTableFound, match="smaller forces of these points may fit"):
        generate(SCENARIO, points=60, **cramped)
    with pytest.raises(Impossible):
        generate(SCENARIO, models=[3, 3], **cramped)


def test_a_table_with_only_the_shared_keys_is_checked():
    pieces = [model("a1", 20, 13.75, tags=["leader"]), model("a2", 37.5, 13.75), model("d1", 60, 76.25)]
    assert rules(table(*pieces), tolerance=0) == []
    assert rules(table(*pieces[:2], model("d1", 60, 76.2)), tolerance=0) == ["defender-deploys"]
    assert rules(table(*pieces, model("a3", 60, 5), model("d2", 90, 80))) == ["groups-coherent", "group-led"]


def test_a_tag_makes_a_sub_leader():
    pieces = [model("a1", 20, 5, tags=["sub-leader"]), model("d1", 60, 85)]
    assert rules(table(*pieces, model("a2", 32.5, 5))) == []
    assert rules(table(*pieces, model("a2", 33, 5))) == ["groups-coherent"]


def test_a_side_with_terms_is_costed_and_a_tagged_leader_is_paid_for():
    pieces = [model("a1", 20, 5, profile="Green", tags=["leader"]), model("d1", 60, 85, profile="Green", gear="Runner")]
    assert rules(table(*pieces, forces={"attacker": {"budget": 3 + 7}})) == []
    costed = table(*pieces, forces={"attacker": {"budget": 9}, "defender": {"name": "Them"}})
    assert rules(costed) == ["budget", "unpriced"]
    with pytest.raises(IllegalTable):
        render_svg(costed)
    assert "NOT LEGAL" in render_svg(costed, force=True)


@pytest.mark.parametrize(("tags", "faults"), [([], 0), (["strong-door"], 0), (["strong"], 1), (["stong-door"], 1)])
def test_a_mistyped_door_rating_is_a_warning(tags, faults):
    house = {"id": "b1", "kind": "building", "at": [60, 45], "tags": tags}
    assert rules(table(model("a1", 20, 5), model("d1", 60, 85), house)) == ["doors-rated"] * faults


@pytest.mark.parametrize(
    "keys", [{"eb": 100}, {"pieces": [{"id": "w", "kind": "barrier", "at": [9, 9], "gear": "Axe"}]}]
)
def test_keys_with_no_meaning_here_are_refused(keys):
    with pytest.raises(BadInput):
        setup_of({"scenario": SCENARIO, "pieces": [], **keys})


DUEL = [
    model("a1", 60, 10, profile="Average", gear="Assault Rifle"),
    model("d1", 60, 82.5, profile="Elite", gear="Combat Suit, Autopistol"),
]


def test_opening_shots_and_action_points_are_as_worked_by_hand():
    # The gap is 72.5 - 2.5 = 70: within the rifle's 80 and beyond the pistol's 60. 35 / 5 = 7, and 37.5 / 4 = 9.4.
    report = check(table(*DUEL)).report()
    assert report["opening_shots"] == [{"from": "a1", "to": "d1", "distance": 70, "weapon": "Assault Rifle"}]
    assert report["action_points_to_centre"] == {"attacker": {"a1": 7}, "defender": {"d1": 10}}


def test_a_sides_own_stats_decide_its_shots_and_pace_and_are_saved(tmp_path):
    pieces = [model(id, 60, y, profile="Sentinel", gear="Light Laser") for id, y in (("a1", 10), ("d1", 84))]
    # The gap is 74 - 4 = 70. The attacker has 35 cm to go at 3.5, and the defender 39 at 5.
    stats = {"Sentinel": {"move": 3.5}, "Light Laser": {"long": 69}}
    save(table(*pieces, forces={"attacker": {"stats": stats}}), tmp_path / "table.yaml")
    report = check(tmp_path / "table.yaml").report()
    assert [shot["from"] for shot in report["opening_shots"]] == ["d1"]
    assert report["action_points_to_centre"] == {"attacker": {"a1": 10}, "defender": {"d1": 8}}
    for short, faults in ((69, []), (71, ["no-short-range-shots"])):
        assert rules(table(*pieces, forces={"attacker": {"stats": {"Light Laser": {"short": short}}}})) == faults


def test_the_way_to_the_centre_goes_round_terrain():
    # Round either end, with a base's clearance: about 2 * hypot(17.5, 21.25) = 55 and a little for the bend.
    fence = {"id": "x1", "kind": "obstacle", "at": [60, 27.5], "size": [40, 1]}
    assert check(table(*DUEL, fence)).report()["action_points_to_centre"]["attacker"] == {"a1": 12}


def test_the_sheet_has_doors_shots_action_points_and_rosters():
    house = {"id": "b1", "kind": "building", "at": [20, 45], "tags": ["strong-door"]}
    first, *rest = sheet_pages(table(*DUEL, house))
    assert "Our own scenario" in first and "strong door" in first
    assert "Autopistol, integral launcher" in " ".join(rest := printed(rest))
    for words in ("Strong, 6 AP to smash: b1.", "a1, Assault Rifle: d1 at 70", "7 AP for a1"):
        assert words in rest[0]
    assert not any(word in page for page in (first, *rest) for word in ("Control", "Gonk", "RED", "Cyberpunk"))


def test_fix_brings_a_stray_back_to_its_leader():
    stray = table(model("a1", 20, 5, tags=["leader"]), model("a2", 45, 5), model("a3", 10, 5), model("d1", 60, 85))
    mended = fix(stray)
    assert rules(mended) == [] and [a.id for a, b in zip(stray.pieces, mended.pieces, strict=True) if a != b] == ["a2"]


def test_the_editor_is_offered_more_of_each_figure():
    shelf = editing_for(given().game).addable_pieces(given())
    assert sum(getattr(piece, "group", None) == "Alpha" for piece in shelf) == 3


def test_check_reports_the_opening(run):
    save(table(*DUEL), Path("duel.yaml"))
    result = run("check duel.yaml --report")
    assert result.code == 0 and "defender 10 AP for d1 (37.5 cm, 2 turns)" in result.out
