"""Rules about the terrain as a whole, and `outside`: in the search, in `fix` and in the proofs."""

import pytest

from battlespace.generator import Impossible, NoTableFound, check, fix, generate, load
from battlespace.generator.placing.budget import Budget, Depth
from battlespace.generator.proofs.prover import Prover
from battlespace.generator.request.choices import readings
from battlespace.generator.request.table_request import make_request
from battlespace.generator.search.piece_list import list_pieces, with_teams
from battlespace.generator.search.shares import meet_whole_table_rules
from battlespace.scenarios.options import TableOptions
from battlespace.scenarios.scenario_file import find_scenario

# On 20 by 20, a wood covers 5% and a rock 1%.
KINDS = "{wood: {traits: area, size: [5, 4], owned: 4}, rock: {traits: solid, size: [2, 2], owned: 6}}"


def scenario(*rules, board="[20, 20]"):
    listed = ", ".join(f"{{id: r{number}, {rule}}}" for number, rule in enumerate(rules, 1))
    game = f"{{id: g, name: G, board: {board}, measures: {{base: 1}}, kinds: {KINDS}}}"
    return f"{{id: m, name: M, roles: [ann, bob], game: {game}, rules: [{listed}]}}"


@pytest.fixture
def mission(tmp_path):
    def write(*rules):
        (tmp_path / "m.yaml").write_text(scenario(*rules))
        return tmp_path / "m.yaml"

    return write


@pytest.fixture
def typed(tmp_path):
    """A table of 20 by 6, with a rock at each of these distances from the west edge."""

    def write(rule, *rocks, ann="[1, 5.5]"):
        pieces = [f"{{id: k{number}, kind: rock, at: [{x}, 3]}}" for number, x in enumerate(rocks, 1)]
        pieces += [f"{{id: a1, kind: model, side: ann, at: {ann}}}", "{id: b1, kind: model, side: bob, at: [19, 5.5]}"]
        (tmp_path / "t.yaml").write_text(f"scenario: {scenario(rule, board='[20, 6]')}\npieces: [{', '.join(pieces)}]")
        return load(tmp_path / "t.yaml")

    return write


def kinds_on(setup):
    return [sum(piece.kind == kind for piece in setup.pieces) for kind in ("wood", "rock")]


def moved(before, after):
    return {new.id: new.at for old, new in zip(before.pieces, after.pieces, strict=True) if old != new}


@pytest.mark.parametrize("symmetric", [False, True])
def test_shares_that_only_one_mix_meets_are_met(mission, symmetric):
    # Exactly 14% is 2 woods and 4 rocks, as 1 wood would need 9 rocks.
    setup = generate(
        mission("table_share: {at_least: 14%, at_most: 14%}"), seed=1, effort=0, models=1, symmetric=symmetric
    )
    assert kinds_on(setup) == [2, 4]
    assert not any("terrain is not symmetric" in note for note in setup.notes)


def test_the_work_is_counted_and_the_shelf_follows(mission):
    rules = "table_share: {at_least: 10%}", "pieces: {kind: rock}, piece_share: {at_least: 50%}"
    request = make_request(find_scenario(mission(*rules)), 1, TableOptions())
    pieces, budget = list_pieces(request, request.blank_setup().table(), request.dice()), Budget()
    table = meet_whole_table_rules(pieces.table, pieces, budget)
    assert sorted(piece.kind for piece in table.placed()) == ["rock", "rock", "wood", "wood"]
    assert (len(pieces.stock.shelf), 0 < budget.used < 1) == (6, True)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("table_share: {at_least: 27%}", "At best it misses by 1% of the table"),
        ("largest_gap: 1", "The terrain at hand cannot meet this rule"),
    ],
)
def test_too_little_terrain_is_refused_and_not_called_impossible(mission, rule, words):
    with pytest.raises(NoTableFound, match=words) as refusal:
        generate(mission(rule), seed=1, effort=0, models=1)
    assert "raise `owned` in the game file" in str(refusal.value)


def test_a_share_that_takes_all_the_terrain_is_met(mission):
    assert kinds_on(generate(mission("table_share: {at_least: 26%}"), seed=1, effort=0, models=1)) == [4, 6]


def ring(radius):
    """A base of 1 must stand within 5 of the centre, and outside this radius."""
    around = f"{{around: centre, distance: {radius}}}"
    return "pieces: {side: ann}, fully_within: {distance: 5, of: centre}", f"pieces: {{side: ann}}, outside: {around}"


def test_a_band_that_leaves_no_room_for_a_base_is_proved_so(mission):
    with pytest.raises(Impossible) as proof:
        generate(mission(*ring(4.1)), seed=1, effort=0, models=1, kit="none")
    assert {"r1", "r2"} <= set(proof.value.rules)


def test_a_band_that_leaves_exactly_room_for_a_base_is_not_called_impossible(mission):
    request = make_request(find_scenario(mission(*ring(4))), 1, TableOptions(models=1, kit="none"))
    ways = readings(request, with_teams(request, request.blank_setup().table()))
    assert Prover(request, ways, Budget()).prove(5, Depth.SOLVER) is None


def test_fix_takes_a_model_out_of_a_band(typed):
    table = typed("pieces: {kind: model}, outside: {outline: [[8, 0], [12, 0], [12, 6], [8, 6]]}", ann="[9, 3]")
    assert moved(table, fix(table)) == {"a1": (7.5, 3)}


def test_fix_closes_a_gap_by_the_shortest_move(typed):
    # The gap from 10 to 16 is 6 wide. k3 may close up to 5, and k2 has only 4 of the 5 behind it.
    table = typed("largest_gap: 5", 3, 9, 17)
    for kept, move in (("k3", {"k2": (10, 3)}), ("k2", {"k3": (16, 3)})):
        mended = fix(table, keep=["k1", kept])
        assert (moved(table, mended), check(mended).legal) == (move, True)


def test_fix_mends_a_piece_and_a_gap_together(typed):
    table = typed("largest_gap: 5", 3, 9, 17, ann="[3, 3.5]")
    mended = fix(table)
    assert (len(moved(table, mended)), check(mended).legal) == (2, True)


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("largest_gap: 2", "Put a piece there."),
        ("table_share: {at_least: 20%}", "Add pieces that cover 12 square in."),  # 24, less three rocks of 4
        ("table_share: {at_most: 5%}", "Take away pieces that cover 6 square in."),
        ("pieces: {kind: wood}, piece_share: {at_least: 40%}", "Add 2 more of those, or take 3 of the others away."),
        ("pieces: {kind: rock}, piece_share: {at_most: 50%}", "Take 3 of those away, or add 3 of another sort."),
    ],
)
def test_what_no_move_mends_is_left_with_what_to_do(typed, rule, advice):
    table = typed(rule, 3, 9, 17)
    assert moved(table, fix(table)) == {}
    assert check(table).violations[0].message.endswith(advice)
