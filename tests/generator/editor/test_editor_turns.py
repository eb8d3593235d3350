from dataclasses import replace
from functools import cache
from math import dist

import pytest
from editor_client import MULE_IN_TURN, Refused, client_for, client_on, small_table

from battlespace.constraints.games.cqb.raid import squares_under
from battlespace.generator import check, generate, next_step, place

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
    with pytest.raises(
        Refused, match=r"422 a1 reaches 6½ in from the west edge[^`]* spot is 2½ in from west, 8 in from south.$"
    ):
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


def test_trying_a_place_shows_it_and_changes_nothing(tmp_path):
    host = client_for(tmp_path, MULE_IN_TURN, shared=True)
    before, attacker = host.session.setup, host.with_link("attacker")
    trial = attacker.ask("try_step", to=host.point(1.1, 4.2))
    assert trial["outline"]["origin"] == pytest.approx(host.point(1, 4.25))
    assert trial["measured"]["figures"] == "W 1, S 4¼, centre" and host.session.setup == before
    with pytest.raises(Refused, match="403"):
        host.with_link("defender").ask("try_step", to=host.point(1.1, 4.2))


def test_the_waiting_player_is_told_what_was_just_done_and_no_secret(tmp_path):
    def heard_when(mule):
        host = client_for(tmp_path, MULE_IN_TURN + "  - {id: d2, kind: model, side: defender}\n", shared=True)
        attacker, defender = host.with_link("attacker"), host.with_link("defender")
        tap(attacker, 1, 4)
        assert defender.ask("state")["justDone"] == ["Just placed: a1.", ["a1"]]
        for page, x, y in (attacker, 1, 8), (defender, 29, 4), (defender, 29, 8):
            tap(page, x, y)
        assert turn(attacker)["progress"] == [5, 6]  # the edge and four models, with the Mule to come
        defender.ask("step", value=mule)
        return attacker.ask("state")

    state = heard_when("d1")
    assert state == heard_when("d2") and state["table"]["complete"].startswith("Setup is complete")


def room(name, south):
    return {"id": name, "outline": [[0, south], [4, south], [4, south + 3], [0, south + 3]]}


def door(name, *between, at):
    return {"id": name, "kind": "door", "between": [*between], "at": [1.5, at]}


@cache
def raid_after(*answers):
    """Three rooms of 12 squares in a row, held by four hostiles. An answer is a choice, or a room to put a piece in."""
    if answers:
        raid, answer = raid_after(*answers[:-1]), answers[-1]
        choice = next_step(raid, view="hostile").choice
        return place(raid, **({"choose": {choice: answer}} if choice else {"at": answer})).setup
    doors = [door("front", "outside", "shop", at=0), door("d1", "shop", "hall", at=3), door("d2", "hall", "den", at=6)]
    site = {"rooms": [room("shop", 0), room("hall", 3), room("den", 6)], "openings": doors}
    options = {"models": "1,4", "doctrine": "nfp,followers", "choices": {"mission": "arrest-leader"}}
    return generate("cqb-raid", seed=1, effort=0, players_place=True, site=site, **options)


CLAIMED = ("den", "shop", "none", "none", "none", "none")  # the Anchor, a Watch room, and no more


def test_a_raid_offers_only_as_many_markers_as_leave_room_and_starts_from_a_sensible_number(tmp_path):
    raid = raid_after(*CLAIMED)
    due = turn(client_on(raid, tmp_path, view="hostile"))
    free = 36 - len({square for piece in raid.pieces for square in squares_under(piece) if piece.room != "outside"})
    assert int(due["options"][-1][0]) == free - 3  # two traps and a barricade need a square each
    # One strong, three weak in pairs and the civilian need four, and a third more are decoys.
    assert 5 <= int(due["guide"]["usual"]) <= 7 and "5 figures to hide" in due["guide"]["about"]


def test_the_last_hostile_is_offered_only_the_watch_room_that_has_nobody(tmp_path):
    raid = raid_after(*CLAIMED, "0", "den", "den", "hall")
    client = client_on(raid, tmp_path, view="hostile")
    seen = client.session.view_for("hostile")
    ground = seen.editing.legal_ground(seen.known, seen.due, "open")[0]
    assert seen.due.piece.is_hostile and ground.area > 5 and raid.site.room["shop"].polygon.covers(ground)


def test_a_trap_is_owed_for_each_three_hostiles_and_each_kind_says_where_it_goes(tmp_path):
    raid = raid_after(*CLAIMED)
    while next_step(raid, view="hostile").choice != "traps":
        raid = place(raid, auto=True).setup
    due = turn(client_on(raid, tmp_path, view="hostile"))
    assert due["guide"]["each"] == ["Trap 1 of 2", "Trap 2 of 2"]
    assert dict(due["options"])["wire-alarm"] == "Wire alarm, on a door or on a window"


def test_the_response_in_the_street_sees_steps_go_by_and_cannot_count_the_markers(tmp_path):
    def states(markers):
        host = client_on(raid_after(*CLAIMED), tmp_path, shared=True)
        hostile, response = host.with_link("hostile"), host.with_link("response")
        seen = [response.ask("state")]
        for question in [{"value": str(markers)}, *[{"auto": True}] * markers]:
            hostile.ask("step", **question)
            seen += [state] if (state := response.ask("state")) != seen[-1] else []
        return seen

    assert (few := states(2)) == states(4)
    assert [state["table"]["turn"]["progress"][0] for state in few] == [6, 7, 8]


def test_a_choice_cannot_be_tried_to_see_what_it_would_turn_over(tmp_path):
    with pytest.raises(Refused, match="422 Only a place"):
        client_on(raid_after(), tmp_path, view="hostile").ask("try_step", value="den")


def test_a_retreat_is_picked_from_the_routes_that_lead_from_a_watch_room(tmp_path):
    client = client_on(raid_after(*CLAIMED), tmp_path, view="hostile")
    routes = {words: value for value, words in client.fields()["Retreat 1"]["options"]}
    assert [*routes] == ["None", "shop → hall", "shop → hall → den"]
    client.set(None, "Retreat 1", routes["shop → hall → den"])
    assert client.session.setup.routes == (("shop", "hall", "den"),) and "Retreat 2" in client.fields()
    client.set(None, "Retreat 1", "")
    assert not client.session.setup.routes
