from dataclasses import replace
from functools import cache
from math import dist

import pytest
from editor_client import MULE_IN_TURN, Refused, client_for, client_on, small_table

from battlespace.generator import check, generate

pytestmark = pytest.mark.usefixtures("undrawn")


@cache
def recovery():
    return generate("recovery", seed=1, effort=0, models=1, kit="none", players_place=True)


def turn(client):
    return client.ask("state")["table"]["turn"]


def tap(client, x, y, **more):
    scale = client.session.view_for(client.view).board.frames[0].scale
    return client.ask("step", to=client.point(x, y), reach=0.5 * scale, **more)


def test_a_tap_near_the_legal_ground_lands_on_it_and_one_far_off_is_refused(tmp_path):
    client = client_for(tmp_path, MULE_IN_TURN)
    assert client.ask("state")["table"]["legal"] and turn(client)["ground"]
    with pytest.raises(Refused, match=r"422 a1 reaches 6½ in from the west edge[^`]*$"):
        tap(client, 6, 8)
    tap(client, 2.8, 8, piece="a2")  # a base of 1 in has room up to 2.5
    tap(client, 1.1, 4.2)
    assert client.piece("a2").at == pytest.approx((2.5, 8), abs=0.01) and client.piece("a1").at == (1, 4.25)


def test_each_link_takes_only_its_own_steps_and_a_secret_stays_with_its_owner(tmp_path):
    host = client_for(tmp_path, MULE_IN_TURN, shared=True)
    attacker, defender = host.with_link("attacker"), host.with_link("defender")
    assert (turn(attacker)["mine"], turn(defender)["mine"]) == (True, False)
    for out_of_turn in (lambda: tap(defender, 1, 4), lambda: defender.ask("step", auto=True)):
        with pytest.raises(Refused, match="403 That step is not yours"):
            out_of_turn()
    with pytest.raises(Refused, match="403"):
        attacker.ask("step", auto=True, all=True)
    tap(attacker, 1, 4)
    with pytest.raises(Refused, match="until the setup is complete"):
        attacker.drag("a1", 9, 9)
    attacker.ask("step", tape="W 2, N 3")
    tap(defender, 29, 4)
    assert not turn(host)["mine"]  # the public view must not make a secret choice
    assert defender.ask("step", value="d1")["table"]["complete"].startswith("Setup is complete")
    assert turn(attacker) is None and attacker.fields()["The Mule"]["value"].startswith("Secret")
    assert host.piece("a2").at == (2, 19) and check(host.session.setup).legal


def test_the_tool_plays_a_side_and_undo_takes_back_its_reply_too(tmp_path):
    client = client_on(recovery(), tmp_path)
    client.ask("hand_over", roles=["defender"])
    assert turn(client)["role"] == "attacker"
    client.ask("step", auto=True)
    assert turn(client)["role"] == "attacker" and "objective 3 of 5" in turn(client)["text"]
    client.ask("undo")
    assert client.session.setup == recovery()
    assert client.ask("step", auto=True, all=True)["table"]["turn"] is None and check(client.session.setup).legal


def test_a_token_goes_by_the_pylon_that_is_tapped_with_the_symbol_that_is_chosen(tmp_path):
    server = small_table("service-denial")
    bare = tuple(piece for piece in server.pieces if piece.kind != "deployment-token")
    host = client_on(replace(server, pieces=bare, players_place=True), tmp_path, shared=True)
    pylon, player = server.placed("pylon")[1], host.with_link(turn(host)["role"])
    tap(player, *pylon.at, value="c")
    (token,) = host.session.setup.tokens(player.view)
    assert (token.beside, server.operation.symbol(token.value)) == (pylon.id, server.operation.symbol("c"))
    assert host.fields(token.id)["Symbol"]["value"] == "Face down" != player.fields(token.id)["Symbol"]["value"]


def test_a_reroll_leaves_the_setup_to_the_players_again(tmp_path):
    client = client_on(recovery(), tmp_path)
    client.ask("step", auto=True)
    assert "objective 1 of 5" in client.ask("reroll")["table"]["turn"]["text"]


@pytest.mark.parametrize("symbol", ["c", None])
def test_a_tap_far_from_every_pylon_puts_no_token_down(tmp_path, symbol):
    server = small_table("service-denial")
    bare = tuple(piece for piece in server.pieces if piece.kind != "deployment-token")
    client = client_on(replace(server, pieces=bare, players_place=True), tmp_path)
    squares = ((x + 0.5, y + 0.5) for x, y in sorted(server.grid))
    far = next(at for at in squares if all(dist(at, pylon.at) > 4 for pylon in server.placed("pylon")))
    with pytest.raises(Refused, match="422 That square is next to no pylon"):
        tap(client, *far, value=symbol)
    tap(client, *server.placed("pylon")[2].at, value=symbol)
    assert client.session.setup.pieces[-1].beside == server.placed("pylon")[2].id


def test_the_tool_replies_to_a_choice_that_is_made_in_its_field(tmp_path):
    stash = generate("secret-stash", seed=1, effort=0, models=1, board="30x22", players_place=True)
    client = client_on(stash, tmp_path, view="defender")
    client.ask("hand_over", roles=["attacker"])
    while turn(client)["action"] == "place":
        client.ask("step", auto=True)
    client.set(None, "The defender's half", "north")
    assert client.session.setup.secrets["stash"].value.startswith("north-")
    assert (turn(client)["role"], turn(client)["action"]) == ("defender", "place")
    assert client.fields()["The defender's half"]["value"] == "north"
