import re
from dataclasses import replace

import pytest
from editor_client import TURF_WAR, Refused, client_for, client_on, small_table
from scenes import TABLES

from battlespace.constraints.games.cqb.raid import MARKER
from battlespace.constraints.views import project
from battlespace.generator import generate, load
from battlespace.generator.api import check
from battlespace.generator.editor.page_state import judgement

pytestmark = pytest.mark.usefixtures("undrawn")


def typed(tmp_path, name, view="public"):
    return client_for(tmp_path, (TABLES / f"{name}.yaml").read_text("utf-8"), view=view)


@pytest.fixture
def raid(tmp_path):
    return client_on(small_table("cqb-raid"), tmp_path, "hostile")


def test_a_pieces_keys_are_set_and_saved_beside_its_comment(tmp_path):
    client = client_for(tmp_path)
    for label, value in (("Name", "Wok: #1"), ("Height (in)", "6 1/2"), ("Upper floors at (in)", "3")):
        client.set("b1", label, value)
    for label, value in (("Gonk", "yes"), ("Other tags", "Netrunner, tall"), ("Skills", "tech 2, med: 1")):
        client.set("a2", label, value)
    client.ask("save")
    shop, _, _, model, _ = load(tmp_path / "table.yaml").pieces
    assert (shop.name, shop.height, shop.floors) == ("Wok: #1", 6.5, (3,))
    assert (model.tags, model.skills) == (("gonk", "netrunner", "tall"), (("tech", 2), ("med", 1)))
    assert re.search(r"id: b1.*# the noodle bar", (tmp_path / "table.yaml").read_text(), re.DOTALL)


def test_a_look_is_saved_and_goes_with_a_change_of_kind(tmp_path):
    client = client_for(tmp_path)
    client.set("b1", "Look", "vehicle")
    client.ask("save")
    assert load(tmp_path / "table.yaml").pieces[0].look == "vehicle"
    client.set("b1", "Kind", "container")
    client.ask("save")
    assert load(tmp_path / "table.yaml").pieces[0].look == "container"


def test_a_model_stands_on_a_floor_and_keeps_it_until_it_leaves(tmp_path):
    client = client_for(tmp_path)
    client.set("b1", "Upper floors at (in)", "2")
    client.drag("a1", 15, 11)
    client.ask("stand", id="a1", place=["level", "1", "b1"], near=[0, 0])
    client.drag("a1", 16, 11)
    assert (client.piece("a1").on_top_of, client.piece("a1").level) == (("b1",), 1)
    client.drag("a1", 2, 7)
    assert (client.piece("a1").on_top_of, client.piece("a1").level) == ((), None)


@pytest.mark.parametrize(
    ("subject", "label", "value", "cause"),
    [
        ("b1", "Height (in)", "tall", r'Height \(in\): .*"tall"'),
        ("b1", "Upper floors at (in)", "3, 2", r"lowest first.*such as 3, 6\.$"),
        ("a1", "Gonk", "yes", "Gonk: a1 cannot be both a leader and a gonk"),
        ("a1", "Side", "nobody", "Side: that is not on offer"),
        (None, "Red", "-1", "Red: "),
    ],
)
def test_a_bad_value_is_refused_by_the_name_of_its_field(tmp_path, subject, label, value, cause):
    client = client_for(tmp_path)
    with pytest.raises(Refused, match=cause):
        client.set(subject, label, value)
    assert not client.session.unsaved


def test_tape_figures_move_a_piece_with_what_is_on_it(tmp_path):
    client = client_for(tmp_path)
    client.drag("a1", 15, 11)
    figures = client.ask("details", id="b1")["figures"]
    client.ask("move", id="b1", tape=re.sub(r"[WE] \d+", lambda found: f"{found[0][0]} 10", figures))
    assert client.piece("b1").at in ((13, 11), (17, 11)) and client.piece("a1").at == client.piece("b1").at
    client.ask("move", id="a2", tape="E 2, N 3")
    assert client.piece("a2").at == (28, 19)
    with pytest.raises(Refused, match="422 Tape: "):
        client.ask("move", id="a2", tape="over there")


def test_a_length_changes_the_verdict(tmp_path):
    client = client_for(tmp_path)
    assert not client.set(None, "Red", "1")["table"]["legal"]
    assert client.set(None, "Red", "")["table"]["legal"]


def test_the_mule_is_seen_and_set_only_by_who_may_know_it(tmp_path):
    client = typed(tmp_path, "the-mule", "defender")
    client.set(None, "The Mule", "d1")
    assert client.fields()["The Mule"]["value"] == "d1"
    assert client.session.setup.secrets["mule"].known_to == ("defender",)
    client.view = "attacker"
    assert client.fields()["The Mule"]["value"].startswith("Secret")
    with pytest.raises(Refused, match="cannot be set in this view"):
        client.set(None, "The Mule", "d2")


def test_the_stash_follows_its_halves(tmp_path):
    client = typed(tmp_path, "secret-stash", "referee")
    client.set(None, "The defender's half", "north")
    client.set(None, "The attacker's half", "west")
    assert client.fields()["The stash"]["value"] == "north-west"
    client.set(None, "The attacker's half", "")
    assert set(client.session.setup.secrets) == {"defender-half"}


def test_a_face_down_value_is_its_knowers_and_the_head_is_open(tmp_path):
    client = typed(tmp_path, "whats-in-the-box")
    client.set(None, "The Head", "8")
    assert client.session.setup.choices["head"] == 8 and client.fields("o1")["Value"]["value"] == "Face down"
    client.view = "defender"
    client.set("o1", "Value", "4")
    assert client.piece("o1").value == 4


def test_a_marker_that_is_removed_and_added_has_its_number_again(tmp_path):
    client = typed(tmp_path, "whats-in-the-box")
    client.ask("remove", id="o3")
    assert client.add("Objective").value == 6 and b"value 6" not in client.heard[-1]


@pytest.mark.parametrize("scenario", ["cqb-raid", "service-denial", "classic-firefight"])
def test_every_sort_of_piece_has_fields_that_take_back_their_own_values(tmp_path, scenario):
    client = client_on(small_table(scenario), tmp_path, "referee")
    seen = client.session.view_for("referee")
    sorts = {(piece.kind, piece.side): piece.id for piece in seen.known.pieces}
    for subject in (None, *sorts.values(), *{part.group: key for key, part in seen.parts.items()}.values()):
        fields = client.ask("fields", id=subject)["fields"]
        assert len({field["key"] for field in fields}) == len(fields) > 0
        assert all(field["value"] in dict(field["options"]) for field in fields if field["options"])


def test_a_raids_rooms_doors_and_traps_are_set(raid):
    setup = raid.session.setup
    room = next(room for room in setup.site.rooms if not room.posture)
    door = next(way for way in setup.site.openings if way.is_outer and way.id not in setup.entries)
    trap = setup.of_kind("trap")[0]
    kind, rigging = list(setup.scenario.traps)[-1], setup.site.openings_of(trap.room)[-1].id
    raid.set(f"room {room.id}", "Posture", "fallback")
    raid.set(f"opening {door.id}", "State", "sealed")
    raid.set(f"opening {door.id}", "The response enters here", "yes")
    raid.set(trap.id, "Kind", kind)
    raid.set(trap.id, "Rigged to", rigging)
    after = raid.session.setup
    assert (after.site.room[room.id].posture, after.site.opening[door.id].state) == ("fallback", "sealed")
    assert after.entries == (*setup.entries, door.id) and after.seed == setup.seed
    assert (after.piece[trap.id].value, after.piece[trap.id].covers) == (kind, rigging)


def test_a_marker_is_filled_and_emptied_and_its_leader_stays_who_they_are(raid):
    leader = next(figure for figure in raid.session.setup.hostiles if "leader" in figure.tags)
    marker = raid.piece(leader.hidden_by)
    raid.set(marker.id, "Hides", "weak weak")
    first, second = raid.session.setup.under(marker)
    assert (first, second.profile, second.tags) == (replace(leader, profile="weak"), "weak", ())
    raid.set(second.id, "Overwatch", "yes")
    assert raid.piece(second.id).tags == ("overwatch",)
    raid.set(marker.id, "Hides", "civilian")
    assert [piece.kind for piece in raid.session.setup.under(marker)] == ["civilian"]
    raid.set(marker.id, "Hides", "")
    assert not raid.session.setup.under(marker)


def test_the_first_figure_can_be_hidden_under_the_first_marker(tmp_path):
    setup = small_table("cqb-raid")
    bare = [piece for piece in setup.pieces if piece.kind != "concealment" and not piece.hidden_by]
    client = client_on(replace(setup, pieces=tuple(bare)), tmp_path, "hostile")
    marker, figure = client.add("Concealment", 5, 5), client.add("Weak", 5, 5)
    assert [["hidden_by", marker.id], f"hidden by {marker.id}"] in client.ask("details", id=figure.id)["places"]


def test_what_a_move_takes_out_of_reach_is_covered_again_on_the_way_back(raid):
    setup = raid.session.setup
    aimed = [setup.holder(piece) for piece in setup.pieces if piece.covers and setup.holder(piece).at]
    for piece in {piece.kind: piece for piece in aimed}.values():
        here = raid.ask("details", id=piece.id)
        other = next(floor for floor in setup.site.floors if floor != here["floor"])
        assert "cannot cover" in raid.ask("move", id=piece.id, floor=other)["news"]
        raid.ask("move", id=piece.id, floor=here["floor"], square=here["square"].lower())
        assert raid.session.setup == setup
    assert aimed


def test_a_square_is_named_as_on_the_map(raid):
    west, south, *_ = raid.session.setup.site.bounds
    light = raid.session.setup.of_kind("light")[0]
    raid.ask("move", id=light.id, square="C4", floor=0)
    assert raid.piece(light.id).at == (west + 2.5, south + 3.5)
    with pytest.raises(Refused, match=r'Square: there is no square "ZZ9" here. They run from A1 to'):
        raid.ask("move", id=light.id, square="zz9")


def test_a_token_is_dragged_to_another_pylon(tmp_path):
    client = client_on(small_table("service-denial"), tmp_path)
    first, second, *_ = client.session.setup.tokens("first")
    assert next(piece for piece in client.ask("state")["table"]["pieces"] if piece["id"] == first.id)["path"]
    assert client.drag(first.id, *client.piece(second.beside).at, route="preview")["legal"]
    client.drag(first.id, *client.piece(second.beside).at)
    assert (client.piece(first.id).beside, client.piece(second.id).beside) == (second.beside, first.beside)


def test_advice_for_a_file_is_worded_for_the_page():
    raid = small_table("cqb-raid")
    first, second = (replace(marker, at=(6.5, 9.5), room=raid.site.rooms[0].id) for marker in raid.of_kind(MARKER)[:2])
    door = next(way for way in raid.site.openings if way.state)
    raid = raid.with_pieces([first, second]).with_openings(
        replace(way, state=None) if way is door else way for way in raid.site.openings
    )
    verdict = check(raid)
    typed = " ".join(found.message for found in verdict.violations)
    shown = " ".join(found["message"] for found in judgement(verdict, raid)["violations"])
    assert "share a square, at [6.5, 9.5]" in typed
    assert f"share a square, at {raid.square_name((6.5, 9.5))}" in shown
    assert "Add state: open, closed, locked or sealed." in typed
    assert "Set State to open, closed, locked or sealed." in shown


@pytest.mark.parametrize("scenario", ["recovery", "the-mule"])  # the second has secrets
def test_an_edge_that_is_set_binds_the_verdict_the_sheet_fix_and_reroll(tmp_path, scenario):
    made_west = generate(scenario, seed=1, effort=0, models=1, kit="none", choices={"edge": "west"})
    client = client_on(replace(made_west, options={"kit": "none"}), tmp_path)
    assert client.fields()["The attacker's edge"]["value"] == ""
    assert (
        not client.set(None, "The attacker's edge", "east")["table"]["legal"]
        and client.fields()["The attacker's edge"]["value"] == "east"
    )
    assert project(client.session.setup).table.choices["edge"].word == "east"  # what the map and the PDF draw
    for button in ("fix", "reroll", "reroll"):
        assert client.ask(button)["table"]["legal"] and client.piece("a1").at[0] > made_west.board.width - 3
    for _ in range(3):
        client.ask("undo")
    assert client.set(None, "The attacker's edge", "")["table"]["legal"]


def test_a_mission_that_is_set_outlasts_a_reroll(tmp_path):
    raid = generate("cqb-raid", seed=1, effort=0, site="row-house", choices={"mission": "arrest-leader"})
    client = client_on(raid, tmp_path)
    client.set(None, "Mission", other := next(name for name in raid.scenario.missions if name != "arrest-leader"))
    client.ask("reroll")
    assert client.session.setup.choices["mission"] == other


def test_lengths_lists_only_those_that_players_measure_by_and_any_that_the_table_changes(tmp_path):
    client = client_for(tmp_path, TURF_WAR + "measures: {eye: 2, crane-length: 8}\n")  # 8 is the usual length
    lengths = [label for label, field in client.fields().items() if field["group"] == "Lengths (in)"]
    assert lengths == ["Red", "Yellow", "Green", "Reach", "Base", "A model's eyes above its base"]
