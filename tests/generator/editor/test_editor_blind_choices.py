"""What one side sets up in secret: how a tap is read, who hears of a fault, and when a choice stands."""

import re
from dataclasses import replace
from functools import cache

import pytest
from editor_client import MULE_IN_TURN, Client, Refused, client_for, client_on, small_table

from battlespace.generator import check, generate, next_step, place

pytestmark = pytest.mark.usefixtures("undrawn")

SEED = 918273645
SITE = {
    "rooms": [
        {"id": "shop", "outline": [[0, 0], [6, 0], [6, 3], [0, 3]]},
        {"id": "store", "outline": [[0, 3], [6, 3], [6, 8], [0, 8]]},
    ],
    "openings": [
        {"id": "front", "kind": "door", "between": ["outside", "shop"], "at": [3.5, 0]},
        {"id": "back", "kind": "door", "between": ["outside", "store"], "at": [3.5, 8]},
        {"id": "inner", "kind": "door", "between": ["shop", "store"], "at": [1.5, 3]},
    ],
}


@cache
def leader_in_hand(watch="none"):
    """The store is the Anchor. It has the markers c1 and c2, and the shop has c3."""
    options = {"site": SITE, "models": "1,1", "doctrine": "nis", "choices": {"mission": "arrest-leader"}}
    raid = generate("cqb-raid", seed=SEED, effort=0, players_place=True, **options)
    answers = {"anchor": "store", "watch": watch, "markers": "3"}
    while (due := next_step(raid, view="hostile")).action == "choose":
        raid = place(raid, choose={due.choice: answers.get(due.choice, "none")}).setup
    for at in ([1.5, 6.5], [4.5, 6.5], [4.5, 1.5]):
        raid = place(raid, at=at).setup
    return raid


def pages(setup, folder):
    host = client_on(setup, folder, shared=True)
    return host, host.with_link("hostile"), host.with_link("response")


def tap(client, x, y, **more):
    scale = client.session.view_for(client.view).board.frames[0].scale
    return client.ask("step", to=client.point(x, y), reach=0.5 * scale, **more)


def finish(host, until=None):
    """Each side takes its own steps. Gives all that the response was told."""
    told = []
    while (due := next_step(host.session.setup, view="hostile")).role and (not until or due.choice != until):
        step = {"value": "front"} if due.choice == "entries" else {"auto": True}
        reply = host.with_link(due.role).ask("step", **step)
        told += [reply] if due.role == "response" else []
    return told


def leader(client):
    return client.session.setup.hostiles[0]


def test_a_tap_just_off_a_marker_hides_the_figure_and_one_further_off_is_refused(tmp_path):
    _, hostile, _ = pages(leader_in_hand(), tmp_path)
    with pytest.raises(Refused, match="422 There is no marker there"):
        tap(hostile, 2.7, 6.5)
    tap(hostile, 2.3, 6.5)
    assert (leader(hostile).hidden_by, leader(hostile).at) == ("c1", None)


def test_a_figure_stands_in_the_open_when_that_is_asked_for(tmp_path):
    _, hostile, _ = pages(leader_in_hand(), tmp_path)
    assert hostile.ask("turn")["ground"] not in ("", hostile.ask("turn", value="open")["ground"])
    with pytest.raises(Refused, match="422 That square has a marker"):
        tap(hostile, 1.5, 6.5, value="open")
    tap(hostile, 2.3, 6.5, value="open")
    assert leader(hostile).at == (2.5, 6.5)


def test_a_step_that_spoils_the_ambush_is_refused_to_the_hostile(tmp_path):
    _, hostile, _ = pages(leader_in_hand(watch="shop"), tmp_path)
    with pytest.raises(Refused, match=r"422 .*no legal way to finish.*for Overwatch in each of: shop"):
        tap(hostile, 1.5, 6.5)  # the only hostile, and not in the Watch room
    assert tap(hostile, 4.5, 1.5)["table"]["legal"]


def test_a_fault_that_came_with_the_file_is_shown_to_the_hostile_alone(tmp_path):
    spoilt = place(leader_in_hand(watch="shop"), choose={"marker": "c1"}).setup
    host, hostile, _ = pages(replace(spoilt, doctrine={"response": "nis"}), tmp_path)
    table = hostile.ask("state")["table"]
    assert not table["legal"] and "Overwatch in each of: shop" in table["violations"][0]["message"]
    told = finish(host)
    assert told[-1]["table"]["complete"].startswith("Setup is complete") and not check(host.session.setup).legal
    assert all(reply["table"]["legal"] and not reply["warning"] for reply in told)


@pytest.mark.parametrize("doctrine", [{"response": "nis"}, {"response": "nis", "hostile": "marrow-wake"}])
def test_nor_do_the_tools_replies_or_place_tell_the_response(tmp_path, doctrine):
    spoilt = place(leader_in_hand(watch="shop"), choose={"marker": "c1"}).setup
    host, _, response = pages(replace(spoilt, doctrine=doctrine), tmp_path)
    host.ask("hand_over", roles=["hostile"])
    response.ask("step", value="front")
    assert not place(host.session.setup, auto=True).warnings
    last = response.ask("step", auto=True)
    assert last["table"]["complete"].startswith("Setup is complete") and not last["warning"]


def test_a_finished_raids_entries_and_ambush_change_only_through_the_referee(tmp_path):
    host, hostile, response = pages(leader_in_hand(), tmp_path)
    finish(host)
    done = host.session.setup
    trap, marker = done.of_kind("trap")[0].id, done.of_kind("concealment")[0].id
    changes = (
        (response, lambda page: page.set("opening back", "The response enters here", "yes")),
        (hostile, lambda page: page.drag(trap, 5.5, 4.5)),
        (hostile, lambda page: page.ask("remove", id=trap)),
        (hostile, lambda page: page.set(marker, "Hides", "civilian")),
        (hostile, lambda page: page.set("room shop", "Posture", "fallback")),
    )
    for page, change in (*changes, (hostile, lambda page: page.ask("undo")), (response, lambda page: page.ask("undo"))):
        with pytest.raises(Refused, match=r"403 .*referee"):
            change(page)
    for _, change in changes:
        change(host.with_link("referee"))
        assert host.session.setup != done
        host.ask("undo")
    hostile.ask("move", id=marker, steps=[1, 0])  # which the other side sees


def test_the_mule_stands_once_the_setup_is_complete(tmp_path):
    host = client_for(tmp_path, MULE_IN_TURN + "  - {id: d2, kind: model, side: defender}\n", shared=True)
    defender = host.with_link("defender")
    while next_step(host.session.setup).action == "place":
        host.ask("step", auto=True)
    assert not defender.ask("step", value="d1")["canUndo"]
    for change in (lambda: defender.set(None, "The Mule", "d2"), lambda: defender.ask("remove", id="d1")):
        with pytest.raises(Refused, match="403 That was chosen blind"):
            change()
    host.with_link("referee").set(None, "The Mule", "d2")
    assert host.session.setup.secrets["mule"].value == "d2"


def test_a_generated_ambush_stands_too(tmp_path):
    _, hostile, _ = pages(raid := small_table("cqb-raid"), tmp_path)
    with pytest.raises(Refused, match="403 That was chosen blind"):
        hostile.ask("remove", id=raid.of_kind("trap")[0].id)


def test_a_secret_that_was_left_blank_is_chosen_once(tmp_path):
    blank = generate("the-mule", seed=1, effort=0, models=3, kit="none", secrets="blank")
    defender = client_on(blank, tmp_path, shared=True).with_link("defender")
    first, second = (value for value, _ in defender.fields()["The Mule"]["options"][1:3])
    defender.set(None, "The Mule", first)
    with pytest.raises(Refused, match="403 That was chosen blind"):
        defender.set(None, "The Mule", second)


def test_tokens_that_went_down_blind_stand(tmp_path):
    host = client_on(server := replace(small_table("service-denial"), players_place=True), tmp_path, shared=True)
    side = server.turn_order[0]
    with pytest.raises(Refused, match="403 That was chosen blind"):
        host.with_link(side).set(server.tokens(side)[0].id, "Symbol", "")


def test_the_laptop_shows_no_room_and_no_marker_until_the_entries_are_chosen(tmp_path):
    host, _, _ = pages(leader_in_hand(), tmp_path)
    finish(host, until="entries")
    for part in host.ask("state")["table"]["parts"]:
        host.fields(part["id"])
    host.ask("report"), host.ask("links"), host.fields()
    assert not re.findall(rb"\b(shop|store|inner|c1)\b", b"".join(host.heard), re.IGNORECASE)
    assert "c1" in [piece["id"] for piece in host.ask("step", value="front")["table"]["pieces"]]


def test_the_entries_are_not_chosen_in_the_hostiles_view(tmp_path):
    host, _, _ = pages(leader_in_hand(), tmp_path)
    finish(host, until="entries")
    with pytest.raises(Refused, match="403"):
        host.ask("step", view="hostile", value="front")
    host.ask("step", view="response", value="front")


@pytest.mark.parametrize("scenario", ["cqb-raid", "the-mule", "service-denial"])
def test_only_the_referees_view_shows_the_seed_of_a_table_with_secrets(scenario):
    client = Client()
    small = {"cqb-raid": {"site": "row-house"}, "the-mule": {"kit": "none", "models": "2"}}.get(scenario, {})
    roles = client.ask("start", scenario=scenario, seed=str(SEED), players_place=True, **small)["table"]["roles"]
    for client.view in ("public", *roles):
        client.ask("state"), client.ask("report"), client.fields()
    assert str(SEED).encode() not in b"".join(client.heard)
    client.view = "referee"
    assert client.fields()["Seed"]["value"] == str(SEED)
