from collections import Counter

import pytest
from editor_client import TURF_WAR, Client, Refused, client_for, client_on, made
from scenes import TABLES

from battlespace.generator import check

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
    raid = made("cqb-raid")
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
    client = client_on(made("cqb-raid"), tmp_path, "referee")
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
