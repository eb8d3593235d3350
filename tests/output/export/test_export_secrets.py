"""A side's export is the same, byte for byte, when only what others know changes."""

from dataclasses import replace

import pytest
from exporting import exported, quick, typed

from battlespace.output.export.formats import EXPORTERS

ALL = "zones,tokens,labels,grid"
EVERY_WAY = [*((to, ALL) for to in EXPORTERS), ("image", None)]  # only the usual layers mark where tokens start


def are_same(tables, to, layers, view, **options):
    first, second = (
        exported(each, to, view=view, layers=layers, figures=True, pixels=20, **options) for each in tables
    )
    return first == second


def box(folder, values):
    markers = [f"{{id: o{n}, kind: objective, at: [{2 * n}, 4], value: {v}}}" for n, v in enumerate(values, 1)]
    return typed(folder, *markers, head=f"scenario: whats-in-the-box\nboard: [12, 8]\nseed: {values[0]}")


def other_ambush(raid):
    """The same table to look at, with the hidden figures under the next markers, and no traps, postures or routes."""
    markers = [marker.id for marker in raid.of_kind("concealment")]
    onward = dict(zip(markers, markers[1:] + markers[:1], strict=True))
    pieces = [replace(p, hidden_by=onward.get(p.hidden_by), value=None) for p in raid.pieces if p.kind != "trap"]
    site = replace(raid.site, rooms=tuple(replace(room, posture=None) for room in raid.site.rooms))
    return replace(raid, pieces=tuple(reversed(pieces)), site=site, routes=(), seed=99)


@pytest.mark.parametrize(("to", "layers"), EVERY_WAY)
def test_face_down_values_do_not_show(to, layers, tmp_path):
    tables = box(tmp_path, [2, 4, 6, 8, 10]), box(tmp_path, [10, 6, 4, 2, 8])
    assert are_same(tables, to, layers, "headhunter")
    assert layers != ALL or to not in ("image", "tts") or not are_same(tables, to, layers, "defender")


@pytest.mark.parametrize(("to", "layers"), EVERY_WAY)
def test_an_ambush_does_not_show(to, layers):
    raid = quick("cqb-raid", site="row-house")
    tables, options = (raid, other_ambush(raid)), {"floor": 1, "paper": "a3"}
    assert are_same(tables, to, layers, "response", **options)
    assert (
        layers != ALL or to not in ("image", "tts", "tokens") or not are_same(tables, to, layers, "hostile", **options)
    )


@pytest.mark.parametrize(("to", "layers"), EVERY_WAY)
def test_deployment_tokens_do_not_show_while_they_lie_face_down(to, layers):
    server = replace(quick("service-denial"), players_place=True)
    hidden = [p for p in server.pieces if p.kind == "deployment-token" and p.side == "second"]
    swapped = {p.id: replace(p, value=other.value) for p, other in zip(hidden, hidden[::-1], strict=True)}
    pieces = [p for p in server.pieces if p.kind != "model" and p != server.tokens("first")[0]]
    tables = [replace(server, pieces=tuple(change.get(p.id, p) for p in pieces)) for change in ({}, swapped)]
    assert are_same(tables, to, layers, "first", paper="a3")
    assert layers != ALL or to not in ("image", "tts") or not are_same(tables, to, layers, "second", paper="a3")


@pytest.mark.parametrize("to", ["tts", "uvtt", "tokens"])
def test_the_mule_does_not_show(to):
    setup = quick("the-mule")
    other = replace(setup, secrets={"mule": replace(setup.secrets["mule"], value="another")}, seed=99)
    assert are_same((setup, other), to, ALL, "attacker")


def test_a_secret_door_moves_no_scenery():
    raid = quick("cqb-raid", site="row-house")
    door = next(way for way in raid.site.openings_on(1) if way.kind == "door" and not way.is_outer)
    others = tuple(way for way in raid.site.openings if way != door)
    ways = others, (*others, replace(door, state="sealed", tags=("secret",)))
    pieces = tuple(piece for piece in raid.pieces if piece.covers != door.id)
    tables = [replace(raid, pieces=pieces, site=replace(raid.site, openings=each)) for each in ways]
    assert are_same(tables, "uvtt", ALL, "response", floor=1) and not are_same(tables, "uvtt", ALL, "hostile", floor=1)
