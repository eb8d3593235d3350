import math

import pytest
from editor_client import TURF_WAR, Refused, client_for
from scenes import TABLES

from battlespace.generator import check
from battlespace.generator.editor import regenerate as rolling

pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.fixture
def client(tmp_path):
    """b1 covers 12 to 18 east and 9 to 13 north; c1 covers 5.5 to 10.5 and 14.75 to 17.25."""
    return client_for(tmp_path)


def typed(tmp_path, name):
    return client_for(tmp_path, (TABLES / f"{name}.yaml").read_text("utf-8"))


def test_a_drag_snaps_to_quarter_inches_unless_it_is_free(client):
    client.drag("a1", 2.1, 7.4)
    assert client.piece("a1").at == (2, 7.5)
    client.drag("a1", 2.1, 7.4, free=True)
    assert client.piece("a1").at == (2.1, 7.4)


def test_a_table_in_centimetres_snaps_to_half_centimetres(tmp_path):
    client = client_for(tmp_path, TURF_WAR.replace("board: [30, 22]", "units: cm\nboard: [76, 56]"))
    client.drag("a1", 50.2 / 2.54, 40.4 / 2.54)
    assert client.piece("a1").at == pytest.approx((50 / 2.54, 40.5 / 2.54), abs=0.001)


@pytest.mark.parametrize("x", [11.3, 11.7])
def test_a_base_snaps_to_contact_from_either_side_and_slides_on_the_grid(client, x):
    client.drag("a1", x, 10.1)
    assert client.piece("a1").at == (11.498, 10)


def test_a_base_snaps_to_an_edge_and_into_a_corner(client):
    client.drag("a1", 0.7, 0.3)
    assert client.piece("a1").at == (0.502, 0.502)


def test_terrain_snaps_flush(client):
    client.ask("move", id="b1", tape="W 15.1, S 11, centre")
    client.drag("c1", 20.8, 11.1)
    assert client.piece("c1").at == (20.6, 11)


def test_contact_with_a_slanted_piece_overlaps_by_nothing(client):
    client.ask("move", id="b1", angle=30)
    client.drag("a1", 15 + 3.6 * math.cos(math.pi / 6), 11 + 3.6 * math.sin(math.pi / 6))
    assert 0 < client.piece("a1").shape.core.distance(client.piece("b1").shape.core) - 0.5 < 0.01


def test_a_piece_cannot_be_lost_off_the_table(client):
    client.drag("a1", -40, 6, free=True)
    assert client.piece("a1").at == (0, 6)
    with pytest.raises(Refused, match="off the table"):
        client.ask("move", id="a1", tape="W 31, S 6, centre")


def test_nudges_follow_the_grid_stop_at_contact_and_are_undone_as_one(client):
    client.ask("move", id="a1", tape="W 11.1, S 10.1, centre")
    places = []
    for steps in ([1, 0], [4, 0], [1, 0], [0, -1]):
        client.ask("move", id="a1", steps=steps)
        places.append(client.piece("a1").at)
    assert places == [(11.25, 10.1), (11.498, 10.1), (11.75, 10.1), (11.75, 10)]
    client.ask("undo")
    assert client.piece("a1").at == (11.1, 10.1)


def test_a_model_dropped_on_terrain_stands_on_it_rides_with_it_and_steps_off(client):
    client.drag("a1", 17, 11)
    assert client.piece("a1").on_top_of == ("b1",)
    client.drag("b1", 20, 8)
    client.ask("move", id="b1", turn=88)
    assert (client.piece("b1").angle, client.piece("a1").at) == (90, (20, 10))
    client.drag("a1", 2, 6)
    assert client.piece("a1").on_top_of == ()


def test_a_model_stays_inside_until_it_leaves(client):
    client.drag("a1", 15, 11)
    client.ask("stand", id="a1", place=["inside", "b1"], near=[0, 0])
    client.drag("a1", 16, 12)
    assert (client.piece("a1").inside, client.piece("a1").on_top_of) == ("b1", ())
    client.drag("a1", 8, 16)
    assert (client.piece("a1").inside, client.piece("a1").on_top_of) == (None, ("c1",))


def test_terrain_stacks_only_where_it_fits(client):
    assert not client.drag("c1", 17, 11)["table"]["legal"]
    assert client.piece("c1").on_top_of == ()
    assert client.drag("c1", 15, 11)["table"]["legal"]
    client.drag("a1", 15, 11)
    assert (client.piece("c1").on_top_of, client.piece("a1").on_top_of) == (("b1",), ("c1",))
    client.ask("remove", id="c1")
    assert client.piece("a1").on_top_of == ("b1",)


def test_a_piece_lies_across_two_that_together_bear_it(client):
    client.add("Container", 8, 19)
    client.ask("move", id="c2", tape="W 8, S 18.5, centre")  # flush with c1
    client.ask("resize", id="b1", size="4x4")
    assert client.drag("b1", 8, 17.25)["table"]["legal"] and client.piece("b1").on_top_of == ("c1", "c2")
    details = client.ask("details", id="b1")
    assert [details["place"], "on top of c1 and c2"] in details["places"]


def test_what_a_rule_sets_against_a_piece_goes_with_it_unless_the_drag_is_free(tmp_path):
    client = typed(tmp_path, "heist")
    assert client.drag("b1", 23, 15, route="preview", free=True)["riders"] == []
    client.drag("b1", 23, 15)
    assert client.piece("t1").at == (19.645, 11.645)


def test_a_preview_changes_nothing_and_finds_what_check_then_does(client):
    seen = client.drag("a1", 6, 8, route="preview")
    assert not seen["legal"] and not client.session.unsaved
    client.drag("a1", 6, 8)
    (violation,) = check(client.session.setup).violations
    assert violation.message.startswith(seen["violations"][0]["message"]) and violation.pieces == ("a1",)


def test_the_selected_piece_has_its_tape_figures_and_bands(client):
    details = client.ask("details", id="d1")
    assert [line["words"] for line in details["tape"]] == ["E 1½", "N 6"]
    assert details["tape"][0]["from"] == pytest.approx(client.point(30, 16))
    assert [band["words"] for band in details["bands"]] == ["RED (3 in)", "YELLOW (7 in)", "GREEN (12 in)"]
    westmost = min(float(pair.split(",")[0]) for pair in details["bands"][0]["path"].replace("M", " ").split())
    assert westmost == pytest.approx(client.point(28.5 - 0.5 - 3, 0)[0], abs=0.05)


def test_added_pieces_get_free_ids_and_clear_ground(client):
    gonk, container = client.add("Gonk", group="Attacker"), client.add("Container")
    assert (gonk.id, gonk.side, gonk.tags, container.id) == ("a3", "attacker", ("gonk",), "c2")
    assert "no-overlap" not in [violation.rule for violation in check(client.session.setup).violations]


def test_a_piece_is_resized_by_what_is_typed(client):
    client.ask("resize", id="b1", size="5 1/2 x 3")
    assert client.piece("b1").form.size == (5.5, 3)
    for size in ("wide", "0x4", "900x2"):
        with pytest.raises(Refused, match="422 Size: "):
            client.ask("resize", id="b1", size=size)


def test_a_model_goes_into_reserve_and_comes_back(client):
    client.ask("stand", id="a2", place=["reserve"], near=[0, 0])
    assert (client.piece("a2").at, client.piece("a2").reserve) == (None, True)
    client.ask("stand", id="a2", place=["ground"], near=client.point(2, 2))
    assert (client.piece("a2").at, client.piece("a2").reserve) == ((2, 2), False)


def test_a_token_is_dropped_where_its_carrier_is_removed(tmp_path):
    client = typed(tmp_path, "frame-up")
    token = next(piece for piece in client.session.setup.pieces if piece.carried_by)
    spot = client.piece(token.carried_by).at
    client.ask("remove", id=token.carried_by)
    assert (client.piece(token.id).at, client.piece(token.id).carried_by) == (spot, None)


def test_undo_and_redo_retrace_the_steps(client):
    start = client.session.setup
    client.drag("a1", 2, 8)
    client.ask("remove", id="c1")
    end = client.session.setup
    states = [client.ask("undo") for _ in range(2)]
    assert client.session.setup == start
    assert [(state["canUndo"], state["unsaved"]) for state in states] == [(True, True), (False, False)]
    client.ask("redo")
    assert not client.ask("redo")["canRedo"] and client.session.setup == end


def test_fix_leaves_locked_pieces(client):
    client.drag("a1", 6, 8)
    assert "cannot be mended" in client.ask("fix", locked=["a1"])["news"] and client.piece("a1").at == (6, 8)
    state = client.ask("fix")
    assert state["table"]["legal"] and state["changed"] == ["a1"]


def test_a_reroll_keeps_what_is_locked_the_teams_and_a_typed_tables_terrain(client):
    before = client.session.setup
    assert client.ask("reroll", locked=["b1", "a2"])["table"]["legal"]
    after = client.session.setup
    assert all(client.piece(piece.id) == piece for piece in before.pieces if piece.id in ("b1", "a2"))

    def sorts(setup):
        return sorted((p.id, p.kind, p.tags, p.form.size, p.form.diameter) for p in setup.pieces)

    assert sorts(after) == sorts(before) and after.pieces != before.pieces


def test_water_stays_while_anything_is_locked(tmp_path, monkeypatch):
    client, asked = typed(tmp_path, "cheap-to-shoot-firefight"), []
    monkeypatch.setattr(rolling, "generate", lambda _, source, keep, **__: asked.append(keep) or source)
    water = next(piece.id for piece in client.session.setup.pieces if piece.kind == "water")
    for locked in (["o1"], []):
        rolling.reroll_table(client.session.setup, locked)
    assert [water in keep for keep in asked] == [True, False]


def test_a_reroll_that_fails_speaks_of_locks_and_not_of_options(client, unadvised):
    client.drag("a1", 6, 8)
    with pytest.raises(Refused, match=r"a1 cannot stay.*\nFix or unlock") as refusal:
        client.ask("reroll", locked=["a1"])
    assert "--" not in str(refusal.value)


def test_the_report_names_its_pieces(client):
    client.ask("move", id="c1", tape="W 15, S 14.75, centre")  # half an inch from b1
    rows = {row["name"]: row for row in client.ask("report")["rows"]}
    assert sorted(rows["Narrow gaps"]["pieces"]) == ["b1", "c1"]


def test_a_walkway_bridges_what_it_is_dropped_on_and_a_model_under_it_stays_there(client):
    client.ask("move", id="c1", tape="W 7, S 11, centre")  # its east end is 2.5 in from b1
    client.drag("a1", 10.75, 11)
    walkway = client.add("Walkway", 10, 4)
    client.ask("move", id=walkway.id, tape="W 10.75, S 11, centre")
    client.ask("move", id="a1", steps=[0, 1])
    assert (sorted(client.piece(walkway.id).on_top_of), client.piece("a1").on_top_of) == (["b1", "c1"], ())

    def stands():
        shown = next(piece for piece in client.ask("state")["table"]["pieces"] if piece["id"] == "a1")
        return "covered" in shown, [words for _, words in client.ask("details", id="a1")["places"]][:2]

    offered = [f"under walkway {walkway.id}", f"on top of {walkway.id}"]
    assert stands() == (True, offered)
    client.ask("stand", id="a1", place=["on_top_of", walkway.id], near=[0, 0])
    assert stands() == (False, offered)


def test_a_sides_first_model_does_not_take_the_letter_of_a_kind_of_piece(tmp_path):
    # Ladders have the l.
    client = client_for(tmp_path, "scenario: a-pirate-life-for-three\npieces: []\n")
    assert [client.add("Model", group="Late").id for _ in range(2)] == ["la1", "la2"]
