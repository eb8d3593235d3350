"""A side's export is the same, byte for byte, when only what others know changes."""

from dataclasses import replace

import pytest
from exporting import exported, quick, typed

from battlespace.output.export.formats import EXPORTERS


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


@pytest.mark.parametrize("to", EXPORTERS)
def test_face_down_values_do_not_show(to, tmp_path):
    tables = box(tmp_path, [2, 4, 6, 8, 10]), box(tmp_path, [10, 6, 4, 2, 8])
    for view, same in (("headhunter", True), ("defender", False)):
        first, second = (exported(table, to, view=view, figures=True) for table in tables)
        assert (first == second) == same


@pytest.mark.parametrize("to", EXPORTERS)
def test_an_ambush_does_not_show(to):
    raid = quick("cqb-raid", site="row-house")
    for view, same in (("response", True), ("hostile", False)):
        first, second = (exported(each, to, view=view, floor=1, figures=True) for each in (raid, other_ambush(raid)))
        assert (first == second) == same


def test_the_mule_does_not_show():
    setup = quick("the-mule")
    other = replace(setup, secrets={"mule": replace(setup.secrets["mule"], value="another")}, seed=99)
    assert exported(setup, "tts", view="attacker", figures=True) == exported(
        other, "tts", view="attacker", figures=True
    )
