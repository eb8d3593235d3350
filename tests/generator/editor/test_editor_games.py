"""The games that have pieces, rules and maps of their own."""

import math
import re
from dataclasses import replace
from itertools import combinations

import pytest
from editor_client import client_on, small_table
from scenes import ROOT

from battlespace.generator import check, generate, load
from battlespace.generator.editor.player_view import PlayerView


def of_kind(client, kind):
    return [piece for piece in client.session.setup.pieces if piece.kind == kind]


def test_a_marker_takes_what_it_hides_to_another_floor_unseen(tmp_path, undrawn):
    raid = small_table("cqb-raid")
    client = client_on(raid, tmp_path)
    hidden = next(piece for piece in raid.pieces if piece.hidden_by)
    marker = client.piece(hidden.hidden_by)
    frames = client.session.view_for("public").board.frames
    frame = next(n for n, frame in enumerate(frames) if frame.floor != raid.site.floor_of(marker.room))
    room = raid.site.on_floor(frames[frame].floor)[0]
    x, y = min(room.squares)
    client.ask("move", id=marker.id, to=client.point(x + 0.7, y + 0.2, frame))
    client.ask("save")
    saved = load(tmp_path / "table.yaml")
    assert (saved.piece[marker.id].at, saved.piece[marker.id].room) == ((x + 0.5, y + 0.5), room.id)
    assert saved.piece[hidden.id].hidden_by == marker.id and len(saved.pieces) == len(raid.pieces)
    assert (saved.seed, saved.site) == (raid.seed, raid.site)


def test_raids_that_differ_only_in_secrets_are_answered_alike(tmp_path):
    raid = small_table("cqb-raid")
    hidden = [piece for piece in raid.pieces if piece.hidden_by]
    rooms = tuple(replace(room, posture=None) for room in raid.site.rooms)
    rest = [piece for piece in raid.pieces if piece.kind != "trap" and piece is not hidden[0]]
    other = replace(raid, seed=2, pieces=tuple(rest), site=replace(raid.site, rooms=rooms))
    assert not check(other).legal
    heard = []
    for setup in (raid, other):
        client = client_on(setup, tmp_path)
        client.add("Weak")
        client.ask("report")
        client.ask("fix")
        client.ask("remove", id=hidden[0].hidden_by)
        assert (
            client.request(
                "/api/details",
                b'{"id": "%s", "revision": "%s"}' % (hidden[0].id.encode(), client.session.revision.encode()),
            ).status
            == 422
        )
        heard.append([re.sub(rb'"(revision|tableKey)":"\w+"', b"", body) for body in client.heard])
    assert heard[0] == heard[1]


def test_the_referee_moves_a_figure_from_under_one_marker_to_another(tmp_path, undrawn):
    client = client_on(small_table("cqb-raid"), tmp_path, "referee")
    figure = next(piece for piece in of_kind(client, "model") if piece.hidden_by)
    marker = next(piece for piece in of_kind(client, "concealment") if piece.id != figure.hidden_by)
    client.ask("stand", id=figure.id, place=["hidden_by", marker.id], near=[0, 0])
    assert client.piece(figure.id).hidden_by == marker.id
    client.ask("remove", id=marker.id)
    assert client.piece(figure.id) is None


def test_a_schema_moves_by_whole_squares_with_its_pylon_and_tokens_change_places(tmp_path):
    client = client_on(small_table("service-denial"), tmp_path)
    pylon = of_kind(client, "pylon")[0]
    (x, y), (east, north) = client.piece(pylon.on_top_of[0]).at, pylon.at
    way = 1 if x < 8 else -1
    client.drag(pylon.on_top_of[0], x + 1.3 * way, y - 0.2)
    assert client.piece(pylon.id).at == (east + way, north)
    first, second, *_ = [token for token in of_kind(client, "deployment-token") if token.side == "first"]
    client.ask("stand", id=first.id, place=["beside", second.beside], near=[0, 0])
    assert (client.piece(first.id).beside, client.piece(second.id).beside) == (second.beside, first.beside)
    assert client.ask("reroll", locked=[pylon.id])["table"]["legal"]
    assert client.piece(pylon.id).at == (east + way, north)


def test_every_token_is_drawn_even_where_pylons_touch(tmp_path):
    server = small_table("service-denial")
    assert any(math.dist(one.at, other.at) == 1 for one, other in combinations(server.placed("pylon"), 2))
    drawing = client_on(server, tmp_path).ask("state")["table"]["map"]
    assert drawing.count('class="symbol"') == len(server.tokens("first")) + len(server.tokens("second"))


def test_tokens_of_touching_pylons_tell_a_circle_from_a_cross(tmp_path):
    server, names = small_table("service-denial"), {"A": "circle", "B": "cross", "C": "star", "D": "wave"}
    server = server.with_pieces(replace(token, value=names[token.value]) for token in server.pieces if token.value)
    server = replace(server, scenario=server.scenario.model_copy(update={"die": tuple(names.values())}))
    drawing = PlayerView(server, "referee").drawing[0]
    assert sorted(re.findall(r'class="symbol".*>(.+)<', drawing)) == ["ci", "ci", "cr", "cr", "st", "st", "wa", "wa"]


def test_a_game_of_ones_own_shows_a_cost_in_its_own_words(tmp_path, undrawn):
    table = generate(ROOT / "tests/cases/own-game/three-wells.yaml", seed=1, effort=0, kit="none", models=1)
    model = next(piece for piece in table.pieces if piece.kind == "model")
    client = client_on(table.with_pieces([replace(model, eb=12)]), tmp_path)
    assert client.fields(model.id)["Cost in points"]["value"] == "12"


def test_a_classic_figure_is_added_with_its_gear_and_moved_in_centimetres(tmp_path, undrawn):
    client = client_on(small_table("classic-firefight"), tmp_path)
    model = of_kind(client, "model")[0]
    twin = client.add(model.profile.name, group=model.side.title())
    assert (twin.gear, twin.group) == (model.gear, model.group)
    seen = client.drag(twin.id, 50.1 / 2.54, 40.4 / 2.54, route="preview")
    assert seen["origin"] == pytest.approx(client.point(50 / 2.54, 40.5 / 2.54), abs=0.01) and not seen["legal"]
    client.ask("save")
    assert load(tmp_path / "table.yaml").pieces[-1].at == pytest.approx(twin.at)
