"""Service Denial's one decision: which symbol goes by which pylon."""

from dataclasses import replace

import pytest
from scenes import ROOT

from battlespace.generator import IllegalStep, check, load, next_step, place
from battlespace.generator.games.aetherium.turns import without_tokens


@pytest.fixture(scope="module")
def server():
    return without_tokens(load(ROOT / "tests/stored/service-denial.yaml"))


def test_the_winner_of_diagnostics_starts_and_the_players_alternate(server):
    roles = []
    while not (due := next_step(server)).done:
        assert check(server).violations == ()
        roles.append(due.role)
        server = place(server, auto=True).setup
    assert roles == ["first", "second"] * 4
    assert (check(server).violations, check(server).under_way) == ((), False)


def test_a_player_uses_each_pylon_and_each_symbol_once(server):
    both = place(place(server, choose={"pylon-1": "a"}).setup, choose={"pylon-1": "A"}).setup
    assert place(both, choose={"pylon-2": "B"}).setup.pylon_for("first", "B").id == "pylon-2"
    for choice, cause in (({"pylon-1": "B"}, "already has a token"), ({"pylon-2": "A"}, "already used")):
        with pytest.raises(IllegalStep, match=cause):
            place(both, choose=choice)
    assert place(place(both, undo=True).setup, undo=True).setup == server


def test_a_square_by_a_pylon_stands_for_it_and_any_other_is_refused(server):
    pylon = server.by_id["pylon-3"]
    assert place(server, at=server.where(pylon)).setup.tokens_at(pylon, "first")
    far = server.board.outline.difference(next_step(server).region.buffer(0.1)).point_on_surface()
    with pytest.raises(IllegalStep, match="next to no pylon"):
        place(server, at=(far.x, far.y))


def test_check_finds_a_token_out_of_turn(server):
    one = place(server, auto=True).setup
    early = one.with_pieces([replace(one.pieces[-1], side="second")])
    assert [violation.rule for violation in check(early).violations] == ["order-of-steps"]
