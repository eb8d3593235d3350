"""What each step does by itself. A setup can end legal though its steps did each other's work."""

import math
from itertools import pairwise

import pytest
from scenes import TABLE_NAMES
from turns import bare, before, played

from battlespace.generator import check, generate, next_step, place


def of_kind(setup, kind):
    return [piece for piece in setup.pieces if piece.kind == kind and piece.at]


def corners_with_an_objective(setup):
    """A 1 in token at most 1/4 in from two legs that are 1/4 in thick is 3/4 to 1 in from each outer face."""

    def is_tucked(token, corner):
        (x, y), turn = (token.at[0] - corner.at[0], token.at[1] - corner.at[1]), math.radians(corner.angle)
        along = x * math.cos(turn) + y * math.sin(turn), y * math.cos(turn) - x * math.sin(turn)
        return all(0.74 <= length <= 1.01 for length in along)

    return sum(any(is_tucked(o, corner) for o in of_kind(setup, "objective")) for corner in of_kind(setup, "corner"))


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_step_does_what_was_asked_and_moves_nothing_that_was_down(name):
    for start, after in pairwise(played(name)):
        due, was = next_step(start), {piece.id: piece for piece in start.pieces if not piece.waits}
        own, *following = after.steps_taken[len(start.steps_taken) :]
        verb, subject = own.split()
        now = {piece.id: piece for piece in after.pieces if not piece.waits}
        assert all((now[key].at, now[key].reserve) == (piece.at, piece.reserve) for key, piece in was.items())
        if due.action == "place":
            assert subject in due.pieces and now[subject].kind == due.kind
            assert due.kind != "model" or now[subject].side == due.role
            assert verb == "place" or due.may_reserve
        elif verb == "choose":
            made = after.secrets[subject].value if due.secret else after.choices[subject]
            assert subject == due.choice and str(made) in due.options
        assert now.keys() - was.keys() <= {line.split()[-1] for line in (own, *following)}
        assert check(after, partial=True).legal


@pytest.mark.parametrize(("name", "corners"), [("secret-stash", 8), ("secret-stash-small", 4)])
def test_each_corner_has_its_objective_before_the_players_add_theirs_anywhere(name, corners):
    setup = before(name, "defender", "objective")
    assert len(of_kind(setup, "objective")) == corners_with_an_objective(setup) == corners
    for _ in range(2):
        assert "anywhere" in next_step(setup).text and next_step(setup).region.area > setup.board.outline.area / 2
        setup = place(setup, auto=True, seed=1).setup


def test_a_generated_stash_gets_its_eight_objectives_with_the_eighth_corner():
    setup = generate("secret-stash", seed=4, players_place=True, effort=0, models=2)
    for _ in range(8):
        setup = place(setup, auto=True).setup
    assert corners_with_an_objective(setup) == 8


def test_each_box_has_one_marker_before_any_value_is_chosen():
    setup = before("whats-in-the-box", "defender", "value")
    hosts = sorted(marker.on_top_of for marker in of_kind(setup, "objective"))
    assert hosts == sorted((box.id,) for box in of_kind(setup, "container")) and len(hosts) == 5


def test_the_stack_is_at_the_centre_before_the_players_add_their_objectives():
    lower, upper = of_kind(bare("data-sweep"), "objective")
    assert upper.at == lower.at and math.dist(lower.at, (15, 11)) <= 0.5


@pytest.mark.parametrize(("name", "count"), [("heist", 4), ("corporate-affairs", 4), ("hostile-takeover", 1)])
def test_the_terminals_are_down_before_any_player_acts(name, count):
    assert len(of_kind(bare(name), "terminal")) == count


def test_the_leaders_are_the_first_two_down_in_the_pit():
    assert [model.tags for model in of_kind(played("pit-fight")[2], "model")] == [("leader",), ("leader",)]
