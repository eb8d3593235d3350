"""A shared editor. Nothing here binds or connects to any address but loopback."""

import http.client
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import segno
from editor_client import PORT, SHARED_AT, TURF_WAR, Refused, client_for, client_on, small_table
from scenes import TABLES

from battlespace.constraints.errors import BadOption
from battlespace.generator.editor.routes import ROUTES
from battlespace.generator.editor.session import Session
from battlespace.generator.editor.sharing import HOST, Links, Seat, address_to_share

pytestmark = pytest.mark.usefixtures("undrawn")

FROM_A_PHONE = {"HTTP_HOST": f"{SHARED_AT}:{PORT}"}


@pytest.fixture
def host(tmp_path):
    return client_for(tmp_path, (TABLES / "whats-in-the-box.yaml").read_text("utf-8"), shared=True)


def test_no_key_or_a_wrong_one_gets_nothing(host):
    key = host.session.links.key_for(Seat("defender"))
    assert len(key) >= 32 and host.request(f"/{key}/main.js", method="GET", **FROM_A_PHONE).status == 200
    for start in ("", "/", f"/{key[:-1]}", f"/{key}x", "/defender", "/é"):
        for headers in ({}, FROM_A_PHONE):
            assert host.request(f"{start}/api/state", **headers).status == 403
            assert host.request(f"{start}/", method="GET", **headers).status == 403


def test_host_origin_and_size_are_still_checked(host):
    path = f"/{host.session.links.key_for(Seat('referee'))}/api/state"
    assert host.request(path, **FROM_A_PHONE, HTTP_ORIGIN=f"http://{SHARED_AT}:{PORT}").status == 200
    assert host.request(path, HTTP_HOST=f"elsewhere.example:{PORT}").status == 403
    assert host.request(path, **FROM_A_PHONE, HTTP_ORIGIN="http://elsewhere.example").status == 403
    assert host.request(path, b" " * 200_001, **FROM_A_PHONE).status == 413


def test_the_computers_own_key_works_only_on_the_computer(host):
    path = f"/{host.session.links.key_for(HOST)}/api/state"
    tries = ({}, FROM_A_PHONE, {"REMOTE_ADDR": "127.0.0.3"})
    assert [host.request(path, **headers).status for headers in tries] == [200, 403, 403]


def test_the_key_alone_decides_the_view(host):
    hunter = host.with_link("headhunter")
    state = hunter.ask("state", view="referee")
    assert (state["table"]["view"], state["table"]["views"], state["file"]) == ("headhunter", ["headhunter"], None)
    assert b"value 4" not in hunter.heard[-1]
    assert "value 4" in str(host.with_link("defender").ask("state", view="public"))


def test_only_the_computer_opens_and_saves_and_only_the_referee_rearranges(host):
    def refused(view):
        key = host.session.links.key_for(Seat(view))
        return {name for name in ROUTES if host.request(f"/{key}/api/{name}", **FROM_A_PHONE).status == 403}

    files = {"save", "save_as", "reload", "copy", "listing", "open_file", "links", "end_sharing"}
    starting = {"scenarios", "start", "offer", "pick", "owned", "own", "read_kit", "read_team", "recent", "carry_on"}
    starting |= {"scenario_picture", "terrain_pictures", "make_event", "event_progress", "event_pack"}
    assert refused("referee") == files | starting
    assert refused("defender") == files | starting | {"redo", "fix", "dismiss", "reroll", "hand_over"}


def test_a_player_changes_only_their_own(host):
    hunter, defender = host.with_link("headhunter"), host.with_link("defender")
    theirs = next(piece.id for piece in host.session.setup.pieces if piece.side == "defender")
    for change in (
        lambda: hunter.drag(theirs, 15, 3),
        lambda: hunter.ask("remove", id="c1"),
        lambda: hunter.ask("resize", id=theirs, size="2"),
        lambda: hunter.ask("stand", id=theirs, place=["reserve"], near=[0, 0]),
        lambda: hunter.add("Container"),
        lambda: hunter.set(theirs, "Name", "Fool"),
        lambda: defender.set(None, "The Head", "2"),
        lambda: defender.set(theirs, "Side", "headhunter"),
    ):
        with pytest.raises(Refused, match=r"403 .*not yours"):
            change()
    assert not host.session.unsaved
    defender.drag(theirs, 15, 3)
    with pytest.raises(Refused, match=r"403 .*your own last step"):
        hunter.ask("undo")
    defender.ask("undo")
    assert not host.session.unsaved


def test_a_page_follows_open_steps_and_learns_nothing_of_secret_ones(tmp_path):
    host = client_on(raid := small_table("cqb-raid"), tmp_path, shared=True)
    response, referee = host.with_link("response"), host.with_link("referee")
    marker = next(raid.holder(piece) for piece in raid.hostiles if piece.hidden_by)

    def heard():
        return [response.ask("revision"), response.ask("state"), response.fields(), response.fields(marker.id)]

    before = heard()
    referee.set(marker.id, "Hides", "")
    referee.ask("remove", id=raid.of_kind("trap")[0].id)
    referee.set(f"room {marker.room}", "Posture", "trap")
    assert heard() == before
    referee.ask("move", id=marker.id, steps=[1, 0])
    assert response.ask("revision") != before[0]


def test_a_player_cannot_take_back_what_turned_over_the_other_sides_piece(tmp_path):
    host = client_on(raid := small_table("cqb-raid"), tmp_path, shared=True)
    decoy = next(marker for marker in raid.of_kind("concealment") if not raid.under(marker))
    host.session.change(replace(raid, pieces=tuple(p for p in raid.pieces if p != decoy)), by=Seat("response"))
    assert not host.with_link("response").ask("state")["canUndo"]


def adapters(*addresses):
    named = (address.partition(" ") for address in addresses)
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for ip, _, name in named]
    return lambda: found


def test_the_address_is_a_private_one_of_this_computer(monkeypatch):
    with pytest.raises(BadOption, match="no local network"):
        address_to_share(None)
    monkeypatch.setattr("ifaddr.get_adapters", adapters("127.0.0.1", "172.17.0.1", "192.168.1.20"))
    assert (address_to_share(None), address_to_share("172.17.0.1")) == ("192.168.1.20", "172.17.0.1")
    for typed in ("192.168.1.21", "laptop"):
        with pytest.raises(BadOption, match=r"Use 192\.168\.1\.20 or 172\.17\.0\.1"):
            address_to_share(typed)


def test_a_virtual_adapter_is_passed_over_and_named(run, monkeypatch):
    ended = SimpleNamespace(effective_port=0, run=lambda: None)
    monkeypatch.setattr("battlespace.generator.editor.server.server_for", lambda *_: ended)
    monkeypatch.setattr("ifaddr.get_adapters", adapters("192.168.56.1 VirtualBox Host-Only", "10.0.0.7 Wi-Fi"))
    out = run("edit --no-browser --share").out
    assert "referee: http://10.0.0.7:" in out and "--address and 192.168.56.1 (VirtualBox Host-Only)" in out


def test_a_dead_link_gets_a_page(host):
    reply = host.request("/old-key/", method="GET", **FROM_A_PHONE)
    assert reply.headers["Content-Type"].startswith("text/html") and b"<p>This link opens no table" in reply.body


def test_a_new_table_has_new_links_and_sharing_can_be_ended(host):
    def opens(key):
        return host.request(f"/{key}/api/state", **FROM_A_PHONE).status == 200

    old = host.session.links.key_for(Seat("defender"))
    host.ask("start", scenario="turf-war", kit="none", models="1")
    new = host.session.links.key_for(Seat("defender"))
    assert (opens(old), opens(new)) == (False, True)
    with pytest.raises(Refused, match="403"):  # back to a table that was not theirs
        host.with_link("referee").ask("undo")
    host.ask("undo")
    assert (opens(old), opens(new)) == (True, False)
    assert host.with_link("referee").ask("redo")["table"]["scenario"] == "whats-in-the-box"
    host.ask("end_sharing")
    assert not opens(old) and old not in str(host.ask("links"))


def test_the_command_prints_a_link_and_its_code_for_each_role(run, tmp_path, monkeypatch):
    ended = SimpleNamespace(effective_port=0, run=lambda: None)
    monkeypatch.setattr("battlespace.generator.editor.server.server_for", lambda *_: ended)
    (tmp_path / "table.yaml").write_text(TURF_WAR)
    assert "needs --share" in run(f"edit --no-browser --address {SHARED_AT}").err
    lines = run(f"edit table.yaml --no-browser --share --address {SHARED_AT}").out.splitlines()
    links = dict(line.split(": ") for line in lines if f"//{SHARED_AT}" in line)
    assert list(links) == ["attacker", "defender", "referee"] and len(set(links.values())) == 3
    first = lines.index(f"attacker: {links['attacker']}") + 1
    dark = [[bool(module) for module in row] for row in segno.make_qr(links["attacker"]).matrix_iter(border=2)]
    assert [[glyph in " ▄" for glyph in line] for line in lines[first : first + len(dark) // 2]] == dark[:-1:2]


def test_both_addresses_are_answered(serving):
    session = Session(None, Links(SHARED_AT))
    for link in map(urlsplit, (serving(session), session.links.link_for("referee"))):
        connection = http.client.HTTPConnection(link.netloc)
        connection.request("GET", link.path)
        assert connection.getresponse().status == 200
        connection.close()


@pytest.mark.parametrize(
    ("route", "question", "slow"),
    [
        ("sheet", {}, "routes.files.render_pdf"),
        ("export", {"to": "tts"}, "routes.files.export_files"),
        ("reroll", {}, "routes.editing.reroll_table"),
        ("fix", {}, "edit_pieces.fix_as_known"),
    ],
)
def test_slow_work_holds_up_no_other_page_and_undoes_none_of_its_moves(tmp_path, monkeypatch, route, question, slow):
    host = client_for(tmp_path, shared=True)
    attacker, before = host.with_link("attacker"), host.session.setup

    def work(*_, **__):
        assert not host.session.lock.locked()  # or the next line would wait for ever
        attacker.drag("a1", 2, 7)
        return {"sheet": b"%PDF", "export": defaultdict(bytes)}.get(route, before)

    monkeypatch.setattr(f"battlespace.generator.editor.{slow}", work)
    with pytest.raises(Refused, match="409") if route in ("reroll", "fix") else nullcontext():
        host.ask(route, **question)
    assert host.piece("a1").at == (2, 7) and not host.session.lock.locked()
