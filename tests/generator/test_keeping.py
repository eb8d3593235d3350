import pytest
from made import TERRAIN, made, pieces
from scenes import TABLES, setup_of

from battlespace.generator import BadInput, Impossible, NoTableFound, check, generate, load


@pytest.mark.parametrize(
    ("before", "scenario"), [("recovery", "recovery"), ("recovery", "turf-war"), ("corporate-affairs", "heist")]
)
def test_kept_terrain_stays_and_the_rest_is_new(before, scenario):
    old = made(before)
    new = generate(scenario, seed=2, source=old, keep="terrain", effort=0)
    assert pieces(new, *TERRAIN) == pieces(old, *TERRAIN)
    assert pieces(new, "model") != pieces(old, "model")
    assert check(new, tolerance=0).violations == ()


def test_a_harbour_is_kept_whole():
    old = made("cheap-to-shoot-firefight")
    new = generate("a-pirate-life-for-three", seed=2, source=old, effort=0)
    assert pieces(new, *TERRAIN) == pieces(old, *TERRAIN)
    assert new.choices["edge"] == old.choices["edge"]


def test_named_pieces_stay_and_settle_the_choices():
    old = made("recovery")
    new = generate("recovery", seed=3, source=old, keep=["a1,o2", "defender"], effort=0)
    kept = [piece for piece in pieces(old) if piece["id"] in ("a1", "o2") or piece.get("side") == "defender"]
    assert all(piece in pieces(new) for piece in kept)
    assert (len(pieces(new, "objective")), len(pieces(new, "model")), new.choices) == (5, 12, old.choices)


def test_a_typed_table_can_be_the_source():
    new = generate("heist", seed=1, source=TABLES / "heist.yaml", keep="terrain,terminals", effort=0)
    old = [piece for piece in load(TABLES / "heist.yaml").pieces if piece.kind != "model"]
    assert [piece for piece in new.pieces if piece.kind != "model"] == old


def test_the_stack_of_data_sweep_goes_on_top_of_what_stands_at_the_centre():
    new = generate("data-sweep", seed=1, source=made("recovery"), effort=0)
    assert [marker["at"] for marker in pieces(new, "objective") if "on_top_of" in marker] == [[15, 11]] * 2


def test_a_kept_piece_in_the_way_is_named_and_can_be_left_out():
    old = generate("recovery", seed=1, kit="none", effort=0)
    with pytest.raises(NoTableFound, match="--keep terrain,-c1"):
        generate("hostile-takeover", seed=1, source=old, effort=0)
    assert check(generate("hostile-takeover", seed=1, source=old, keep="terrain,-c1", effort=0)).legal


def test_kept_terrain_that_the_scenario_forbids_is_impossible():
    with pytest.raises(Impossible, match="containers-off-table"):
        generate("from-on-high", seed=1, source=made("recovery"))


def test_a_misspelt_selector_gets_a_suggestion():
    with pytest.raises(BadInput, match='Did you mean "container"'):
        generate("recovery", source=made("recovery"), keep="contaner")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_water_goes_where_no_kept_piece_stands(seed):
    # In the north-east corner, so only the south or the west half can be water.
    fence = {"id": "fence", "kind": "obstacle", "at": [40, 30]}
    old = setup_of({"scenario": "turf-war", "board": [48, 36], "pieces": [fence]})
    new = generate("cheap-to-shoot-firefight", seed=seed, source=old, kit="none", effort=0)
    assert new.choices["edge"] in ("south", "west")


def bare_with_a_shelf(**options):
    shelf = generate("turf-war", seed=1, kit=TABLES.parent / "cases" / "shelf.csv", effort=0).options["kit"]
    fence = {"id": "fence", "kind": "obstacle", "at": [4, 18]}
    box = {"id": "box", "kind": "container", "name": "Shipping container", "at": [25, 4], "size": [4.75, 2.4]}
    return setup_of({"scenario": "turf-war", "pieces": [fence, box], "options": {"kit": shelf, **options}})


def test_the_kit_is_remembered_and_a_spare_from_it_is_added():
    old = bare_with_a_shelf()
    new = generate("recovery", seed=1, source=old, effort=0)
    (cargo,) = (piece for piece in pieces(new, "container") if piece["id"] != "box")
    assert (cargo["name"], cargo["size"], cargo["at"]) == ("Shipping container", [4.75, 2.4], [15, 11])
    assert new.changes == (f"Add Shipping container {cargo['id']} at the centre.",)
    assert (new.options["kit"], new.notes) == (old.options["kit"], ())


def test_a_kit_that_is_given_replaces_the_remembered_one():
    assert generate("recovery", seed=1, source=bare_with_a_shelf(), kit="city", effort=0).options["kit"] == "city"


@pytest.mark.parametrize(("before", "after"), [("city", "city"), ("elsewhere/kit.yaml", "starter")])
def test_a_built_in_kit_is_remembered_but_a_path_is_not_opened(before, after):
    assert generate("recovery", seed=1, source=bare_with_a_shelf(kit=before), effort=0).options["kit"] == after


def test_terrain_that_is_not_kept_is_taken_away():
    new = generate("turf-war", seed=1, source=bare_with_a_shelf(), keep="terrain,-fence", kit="none", effort=0)
    assert new.changes == ("Take away obstacle fence from the north-west.",)
