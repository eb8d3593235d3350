"""The search over every spot, which finds a server where sampling missed it, or proves that there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...constraints.aetherium.operation import PYLON
from ...constraints.aetherium.server import Server
from ...constraints.aetherium.squares import size_words
from ...constraints.words import counted, listed
from .model import Layout
from .request import Slot
from .spots import Ground, Spot

_MOST_SPOTS = 40_000


@dataclass(frozen=True)
class Outcome:
    """With neither a server nor a `conflict`, the work ran out."""

    server: Server | None = None
    conflict: str | None = None


def plain_conflict(ground: Ground, slots: Sequence[Slot]) -> str | None:
    """One that counting shows."""
    blank, size = ground.server, size_words(ground.server.board)
    if (area := round(sum(slot.schema.form.area for slot in slots))) > len(blank.grid):
        return (
            f"the schemas cover {area} squares, and a {size} server has {len(blank.grid)} [no-overlap, on-the-server]"
        )
    for slot in slots:
        if not ground.spot_count(replace(slot, post=None)):
            return f"{slot.schema.title} does not fit on a {size} server, however it is turned [on-the-server]"
        if slot.post and not ground.spot_count(slot):
            return f"a {slot.post.kind} does not fit on {slot.schema.title} [on-its-schema]"
        if slot.post and slot.post.kind == PYLON and not slot.post.at:
            most = len(ground.rim(next(ground.every_spot(slot)).post))
            if most < blank.room_needed:
                return (
                    f"a pylon has {most} squares next to it, and the largest program, "
                    f"of {blank.room_needed} models, needs one for each [room-to-enter]"
                )
    return None


def exact_search(ground: Ground, slots: Sequence[Slot], work: float) -> Outcome:
    """The rules are added one at a time, so that a proof names no more of them than it needs."""
    blank, size = ground.server, size_words(ground.server.board)
    marks = f", with {counted(len(blank.marked), 'impassable square')}," * bool(blank.marked)
    kept = " round the pieces that are kept" * bool(blank.placed())
    room = f"{counted(blank.room_needed, 'free square')} next to each pylon"
    for slot in slots:
        if slot.post and not any(ground.suits(slot, spot.post) for spot in ground.every_spot(slot)):
            wants = f" with {room} [impassable, room-to-enter]" if slot.post.kind == PYLON else " [impassable]"
            return Outcome(conflict=f"a {size} server{marks} has no place{kept} for {slot.post.title}{wants}")
    if sum(map(ground.spot_count, slots)) > _MOST_SPOTS:
        return Outcome()

    bare = [replace(slot, post=None) for slot in slots]
    packing = _layout(ground, bare, [list(ground.every_spot(slot)) for slot in bare])
    if not packing.solve(work) and packing.proved:
        ids = listed(slot.schema.id for slot in slots)
        return Outcome(conflict=f"{ids} cannot all lie on a {size} server{kept} [no-overlap, on-the-server]")

    layout = _layout(
        ground, slots, [[s for s in ground.every_spot(slot) if ground.suits(slot, s.post)] for slot in slots]
    )
    layout.leave_room()
    rules = ["no-overlap", *["impassable"] * bool(blank.marked), "room-to-enter"]
    text = f"no way of laying the schemas on a {size} server{marks}{kept} leaves {room}"
    if server := layout.solve(work):
        if not server.cut_off:
            return Outcome(server)
        layout.join_up(ground.operation.adjacent)
        server, text, rules = layout.solve(work), f"{text} and a way between all nodes and pylons", [*rules, "cut-off"]
    return Outcome(server, f"{text} [{', '.join(rules)}]" if layout.proved else None)


def _layout(ground: Ground, slots: Sequence[Slot], spots: Sequence[Sequence[Spot]]) -> Layout:
    layout = Layout(ground, slots, spots)
    layout.forbid_overlap()
    layout.order_twins()
    return layout
