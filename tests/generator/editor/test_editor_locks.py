from collections import Counter

import pytest
from editor_client import TURF_WAR, Client, Refused, client_for, client_on, small_table
from scenes import ROOT, TABLES

from battlespace.generator import check, generate

pytestmark = pytest.mark.usefixtures("undrawn")


def test_a_locked_token_never_goes_along_with_its_building(tmp_path):
    client = client_for(tmp_path, (TABLES / "heist.yaml").read_text("utf-8"))
    before = client.piece("t1"), client.piece("t2")
    client.drag("b1", 23, 15, locked=["t1"])
    assert client.piece("t1") == before[0] and client.piece("t2") != before[1]
    client.drag("t2", 23, 15)
    with pytest.raises(Refused, match="disturb t2, which you have locked"):
        client.drag("b1", 22, 15, locked=["t2"])
    with pytest.raises(Refused, match="disturb t2"):
        client.ask("remove", id="b1", locked=["t2"])


def test_a_raids_reroll_leaves_locked_figures_as_they_are(tmp_path):
    raid = small_table("cqb-raid")
    leader = next(figure for figure in raid.hostiles if "leader" in figure.tags)
    watcher = next(figure for figure in raid.hostiles if figure.hidden_by and figure.covers and figure is not leader)
    locked = [leader, watcher, raid.squad[1], *(figure for figure in raid.hostiles if figure.at)]
    locked += raid.of_kind("civilian")
    client = client_on(raid, tmp_path)  # in a view that does not show them
    client.ask("reroll", locked=[figure.id for figure in locked])
    after = client.session.setup
    assert [after.piece[figure.id] for figure in locked] == locked and check(after).legal
    assert after.holder(leader).at == raid.holder(leader).at and after.pieces != raid.pieces
    assert (len(after.hostiles), len(after.of_kind("civilian"))) == (len(raid.hostiles), len(raid.of_kind("civilian")))
    assert sum("leader" in figure.tags for figure in after.hostiles) == 1


def test_a_doctrine_turns_over_no_locked_marker(tmp_path):
    client = client_on(small_table("cqb-raid"), tmp_path, "referee")
    client.set(None, "Response doctrine", "nis")
    markers = client.session.setup.of_kind("concealment")[1:]
    client.ask("reroll", locked=[marker.id for marker in markers])
    assert [client.piece(marker.id) for marker in markers] == markers


def terrain(client):
    return Counter(piece.kind for piece in client.session.setup.pieces if piece.is_a("terrain"))


def test_terrain_that_was_added_to_a_bare_table_is_laid_anew():
    client = Client()
    client.ask("start", scenario="turf-war", kit="none", models="1", seed="1")
    for name, wanted in (("Container", {"container": 1}), ("Barrier", {"container": 1, "barrier": 1})):
        client.add(name)
        client.ask("reroll")
        assert terrain(client) == wanted


def test_terrain_that_the_kit_lacks_outlasts_a_reroll(tmp_path):
    kit = "options: {kit: {pieces: [{kind: container}]}}\n"
    client = client_for(tmp_path, TURF_WAR + kit)
    client.ask("reroll")
    assert terrain(client)["building"] == 1


def test_an_overlap_that_the_checker_forgives_can_be_kept(tmp_path):
    client = client_for(tmp_path, TURF_WAR.replace("[8, 16]", "[15, 14.1]"))  # 0.15 in into b1
    before = client.piece("b1"), client.piece("c1")
    assert client.ask("state")["table"]["legal"] and not check(client.session.setup, tolerance=0).legal
    assert client.ask("reroll", locked=["b1", "c1"])["table"]["legal"]
    assert (client.piece("b1"), client.piece("c1")) == before


def test_locks_are_kept_for_each_seat_and_a_view_is_sent_only_those_that_it_shows(tmp_path):
    host = client_on(raid := small_table("cqb-raid"), tmp_path, "referee", shared=True)
    hidden = next(figure.id for figure in raid.hostiles if figure.hidden_by)
    host.ask("lock", ids=[hidden], on=True)
    assert [host.ask("state", view=view)["locked"] for view in ("referee", "public")] == [[hidden], []]
    assert host.with_link("hostile").ask("state")["locked"] == []
    assert host.ask("lock", ids=[hidden], on=False)["locked"] == []


def test_rerolls_keep_each_pieces_id_and_comments_and_add_no_lengths(tmp_path):
    typed = (ROOT / "tests/cases/tables/commented.yaml").read_text("utf-8") + "notes: [Bring dice]\n"
    client = client_for(tmp_path, typed)
    before = client.session.setup
    for route in ("reroll", "reroll", "save"):
        client.ask(route)
    saved = (tmp_path / "table.yaml").read_text("utf-8")
    assert [piece.id for piece in client.session.setup.pieces][:7] == [piece.id for piece in before.pieces]
    assert client.piece("shop").at != (22, 6) and "- id: shop          # the noodle bar\n" in saved
    assert "[12cm, 6cm]  # the metric one" in saved and "# measured twice" in saved and "Bring dice" in saved
    assert "measures" not in saved and "options" not in saved


def test_a_reroll_keeps_the_users_own_cells(tmp_path):
    rows = ["scenario,turf-war", "id,kind,side,tags,x,y,size,painted by", "shop,building,,,15,11,6x4,Mum"]
    rows += ["a1,model,attacker,leader,1.5,6,,", "d1,model,defender,leader,28.5,16,,"]
    client = client_for(tmp_path, "\n".join(rows) + "\n", "table.csv")
    client.ask("reroll")
    client.ask("save")
    saved = (tmp_path / "table.csv").read_text("utf-8").splitlines()
    assert any(row.startswith("shop,building") and ",Mum" in row for row in saved) and len(saved) < 12


def test_a_piece_that_was_resized_takes_its_own_place_in_the_kit(tmp_path):
    kit = "options: {kit: {pieces: [{kind: building, size: [6, 4], always: true}, {kind: container}]}}\n"
    client = client_for(tmp_path, TURF_WAR + kit)
    client.ask("resize", id="b1", size="5x4")
    for _ in range(2):
        assert "lacks" not in client.ask("reroll")["news"]
        assert terrain(client)["building"] == 1 and client.piece("b1").form.size == (5, 4)


def test_every_reroll_says_that_the_kit_has_no_building(tmp_path):
    client = client_on(generate("heist", seed=1, effort=0, models=1, kit={"pieces": [{"kind": "container"}]}), tmp_path)
    for _ in range(2):
        assert "The kit lacks 1 building" in client.ask("reroll")["news"]


def test_a_reroll_round_locked_terrain_is_a_new_table_with_no_list_of_changes(tmp_path):
    client = client_for(tmp_path, TURF_WAR)
    client.ask("reroll", locked=["b1"])
    assert client.session.setup.changes == ()


def test_the_id_of_a_piece_that_has_gone_is_given_to_no_other(tmp_path):
    kit = "options: {kit: {pieces: [{kind: building, size: [5, 3], always: true}, {kind: container}]}}\n"
    client = client_for(tmp_path, TURF_WAR + kit)
    for route, question in (("remove", {"id": "b1"}), ("reroll", {}), ("save", {})):
        client.ask(route, **question)
    assert terrain(client)["building"] == 1 and "noodle bar" not in (tmp_path / "table.yaml").read_text()


@pytest.mark.parametrize("scenario", ["turf-war", "frame-up"])
def test_a_reroll_leaves_to_the_players_what_they_set_up_in_turn(tmp_path, scenario):
    client = client_on(generate(scenario, seed=1, effort=0, models=3, kit="none", players_place=True), tmp_path)
    client.ask("reroll")
    assert [piece.waits for piece in client.session.setup.pieces if piece.kind == "model"] == [True] * 6
