"""A raid that two players set up by hand, each through their own link, on loopback addresses."""

import re
from functools import cache

import pytest
from editor_client import LAPTOP, PHONE, SHARED_AT, Refused, client_on
from shapely import Point

from battlespace.generator import check, generate, next_step
from battlespace.generator.editor.session import Session
from battlespace.generator.editor.sharing import Links

from .gestures import come_back, confirm, do, expect, point_on_screen, tap

SEED = 918273645
LOCK_UP = {
    "rooms": [
        {"id": "shop", "outline": [[0, 0], [6, 0], [6, 3], [0, 3]]},
        {"id": "store", "outline": [[0, 3], [6, 3], [6, 8], [0, 8]]},
    ],
    "openings": [
        {"id": "front", "kind": "door", "between": ["outside", "shop"], "at": [3.5, 0]},
        {"id": "inner", "kind": "door", "between": ["shop", "store"], "at": [1.5, 3]},
    ],
}


@cache
def empty_site():
    options = {"site": LOCK_UP, "models": "1,1", "doctrine": "nis", "choices": {"mission": "arrest-leader"}}
    return generate("cqb-raid", seed=SEED, effort=0, players_place=True, **options)


def anchor_of(raid):
    return max(raid.site.rooms, key=lambda room: len(room.squares))


def answer_to(due, raid):
    """The least that will do: an Anchor, three markers, and the first of whatever else must be chosen."""
    wanted = {"anchor": anchor_of(raid).id, "markers": "3"}
    return wanted.get(due.choice, "" if "none" in due.options and due.several else due.options[0])


def square_for(due, raid, marker=0):
    """The hostile goes under a marker, and all else on a free square of the Anchor."""
    room = anchor_of(raid)
    markers = [piece.at for piece in raid.of_kind("concealment")]
    if due.piece.is_hostile:
        return markers[marker], room.floor
    free = [
        (x + 0.5, y + 0.5) for x, y in room.squares if (x + 0.5, y + 0.5) not in [p.at for p in raid.in_room(room.id)]
    ]
    legal = [at for at in free if due.regions[room.floor].intersects(Point(at))]
    return legal[0 if due.kind == "concealment" else -1], room.floor


def test_the_response_hears_the_same_whatever_the_hostile_does_in_secret(tmp_path):
    def heard_when(marker, trap):
        host = client_on(empty_site(), tmp_path, shared=True)
        hostile, response = host.with_link("hostile"), host.with_link("response")
        while not (due := next_step(raid := host.session.setup, view="hostile")).done:
            page = hostile if due.role == "hostile" else response
            if due.action == "place":
                at, floor = square_for(due, raid, marker)
                point = host.session.view_for("hostile").frame_on(floor).point(at)
                page.ask("step", to=point, value="open" if due.piece.kind == "civilian" else None)
            else:
                page.ask("step", value=due.options[trap] if due.choice == "traps" else answer_to(due, raid))
            response.ask("revision")
            if due.choice == "entries":
                with pytest.raises(Refused, match="403"):  # having seen inside
                    response.ask("undo")
        response.ask("state")
        return host.session.setup, response.heard

    (one, heard), (other, also_heard) = heard_when(1, 0), heard_when(2, 1)
    assert one != other and heard == also_heard


def test_two_browsers_complete_a_raids_setup_by_hand(serving, browsing, recording):
    session = Session(None, Links(SHARED_AT))
    session.change(empty_site())
    serving(session)
    pages = {
        role: browsing(session.links.link_for(role), size) for role, size in [("hostile", PHONE), ("response", LAPTOP)]
    }
    received = recording(pages["response"], "response")
    expect(pages["response"].locator("#task")).to_have_text("The hostile player is setting up.")
    expect(pages["response"].locator("#turn-line")).to_contain_text("Step 1 of")
    expect(pages["response"].locator("#secret-view")).to_be_hidden()

    while not (due := next_step(raid := session.setup, view="hostile")).done:
        page = pages[due.role]
        if page.locator("#turn-line.mine").is_hidden():
            come_back(page)
        expect(page.locator("#task")).to_contain_text(due.text.partition(":")[0][:45])
        if due.action == "place":
            at, floor = square_for(due, raid, marker=1)
            if due.piece.kind == "civilian":
                page.get_by_role("button", name="In the open").click()
            tap(page, point_on_screen(page, session.view_for(due.role).frame_on(floor).point(at)))
        else:
            choose(page, due, answer_to(due, raid))
        confirm(page)

    for page in pages.values():
        come_back(page)
        expect(page.locator("#turn-line")).to_contain_text("Setup is complete")
    raid = session.setup
    assert check(raid).legal and raid.hostiles[0].hidden_by and raid.entries
    secrets = [str(SEED), "hidden by", "[aA]nchor", *(piece.id for piece in (*raid.hostiles, *raid.of_kind("trap")))]
    secrets += [trap.value for trap in raid.of_kind("trap")]
    heard = " ".join(reply.text() for reply in received)
    assert "concealment" in heard and not re.findall(rf"(?<![\w-])(?:{'|'.join(secrets)})(?![\w-])", heard)


def choose(page, due, value):
    """By a counter, a list for each trap, or buttons. Picking a room zooms to it."""
    if due.choice == "markers":
        while (shown := int(page.locator("#turn output").inner_text())) != int(value):
            page.locator("#turn").get_by_label("More" if shown < int(value) else "Fewer").click()
    elif due.choice in ("traps", "extra-trap"):
        page.get_by_label("Trap 1 of 1").select_option(value)
    elif value:
        before = page.locator("#map").get_attribute("viewBox")
        page.locator(f'[data-key="option {value}"]').click()
        assert due.choice != "anchor" or page.locator("#map").get_attribute("viewBox") != before


def test_the_laptop_turns_to_the_public_view_behind_the_links(serving, browsing):
    session = Session(None, Links(SHARED_AT))
    session.change(empty_site())
    page = browsing(serving(session), LAPTOP)
    page.get_by_role("button", name="Switch to the hostile view").click()
    expect(page.locator('#pieces [data-key="room store"]')).to_be_attached()
    do(page, "share")
    expect(page.locator("#view")).to_have_value("public")
    assert "store" not in page.locator("#map").inner_html().lower()
