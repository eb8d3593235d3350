"""The search over every spot, which finds a server where sampling missed it, or proves that there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ....constraints.games.aetherium.operation import PYLON, size_words
from ....constraints.games.aetherium.server import Server
from ....constraints.words import counted, listed
from .model import LayoutModel
from .request import Slot
from .spots import ServerGround

_MOST_SPOTS = 40_000


@dataclass(frozen=True)
class Conflict:
    """What is proved, and the ids of the rules that the proof uses."""

    text: str
    rules: tuple[str, ...]


def plain_conflict(ground: ServerGround, slots: Sequence[Slot]) -> Conflict | None:
    """Find a conflict that counting shows."""
    blank, server = ground.server, f"a server of {size_words(ground.server.board)}"
    if (area := round(sum(slot.schema.form.area for slot in slots))) > len(blank.grid):
        text = f"the schemas cover {area} squares, and {server} has {len(blank.grid)}"
        return Conflict(text, ("no-overlap", "on-the-server"))
    for slot in slots:
        if not ground.spot_count(replace(slot, post=None)):
            return Conflict(f"{slot.schema.title} does not fit on {server}, however it is turned", ("on-the-server",))
        if slot.post and not ground.spot_count(slot):
            return Conflict(f"a {slot.post.kind} does not fit on {slot.schema.title}", ("on-its-schema",))
        if slot.post and slot.post.kind == PYLON and not slot.post.at:
            most = len(ground.rim(next(ground.every_spot(slot)).post))
            if most < blank.room_needed:
                program = f"the largest program, of {blank.room_needed} models, needs one for each"
                return Conflict(f"a pylon has {most} squares next to it, and {program}", ("room-to-enter",))
    return None


def exact_search(ground: ServerGround, slots: Sequence[Slot], work: float) -> Server | Conflict | None:
    """Search every spot, or return None if the work runs out. Rules are added one at a time, for a short proof."""
    blank, size = ground.server, f"a server of {size_words(ground.server.board)}"
    marks = f", with {counted(len(blank.marked), 'impassable square')}," if blank.marked else ""
    kept = " round the pieces that are kept" if blank.placed() else ""
    room, marked = f"{counted(blank.room_needed, 'free square')} next to", ("impassable",) if blank.marked else ()
    for slot in slots:
        if slot.post and not any(ground.suits(slot, spot.post) for spot in ground.every_spot(slot)):
            enters = slot.post.kind == PYLON
            text = f"{size}{marks} has no place{kept} for {slot.post.title}{f' with {room} it' if enters else ''}"
            return Conflict(text, (*marked, "room-to-enter") if enters else marked or ("impassable",))
    if sum(map(ground.spot_count, slots)) > _MOST_SPOTS:
        return None

    packing = _layout(ground, [replace(slot, post=None) for slot in slots])
    if not packing.solve(work) and packing.proved:
        text = f"{listed(slot.schema.id for slot in slots)} cannot all lie on {size}{kept}"
        return Conflict(text, ("no-overlap", "on-the-server"))

    text = f"no way of laying the schemas on {size}{marks}{kept} leaves {room} each pylon"
    rules = ("no-overlap", *marked, "room-to-enter")
    # Nodes can only be in the way, and their many places make a proof slow.
    pylons_only = [slot if slot.post and slot.post.kind == PYLON else replace(slot, post=None) for slot in slots]
    relaxed = _layout(ground, pylons_only)
    if not relaxed.solve(work) and relaxed.proved:
        return Conflict(text, rules)

    layout = _layout(ground, slots)
    if (server := layout.solve(work)) and server.cut_off:
        layout.join_up(ground.operation.adjacent)
        server, text, rules = layout.solve(work), f"{text} and a way between all nodes and pylons", (*rules, "cut-off")
    return Conflict(text, rules) if layout.proved else server


def _layout(ground: ServerGround, slots: Sequence[Slot]) -> LayoutModel:
    spots = [[spot for spot in ground.every_spot(slot) if ground.suits(slot, spot.post)] for slot in slots]
    layout = LayoutModel(ground, slots, spots)
    layout.forbid_overlap()
    layout.order_twins()
    layout.leave_room()
    return layout
