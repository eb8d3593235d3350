"""Figures on a table. A model that is typed with no profile, gear or group is a plain human with no known weapon."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ...model.pieces import LEADER, Piece
from .forces import Figure
from .price_list import Mode, PriceEntry, Profile
from .stats import modes_of

SUB_LEADER = "sub-leader"
UNKNOWN = Profile("no profile", "human", 0, (0,), move=5)


@dataclass(frozen=True)
class FigurePiece(Piece):
    profile: Profile | None = None
    gear: tuple[PriceEntry, ...] = ()
    group: str | None = None

    @cached_property
    def modes(self) -> list[Mode]:
        return modes_of(figure_of(self))


def _rank(tag: str) -> PriceEntry:
    return PriceEntry(tag.title(), "upgrade", 0, (0,), traits=frozenset([tag]))


def figure_of(model: Piece) -> Figure:
    """Return the figure that a model stands for. A tag gives a rank that its gear does not."""
    profile, gear = (model.profile, model.gear) if isinstance(model, FigurePiece) else (None, ())
    tagged = [tag for tag in (LEADER, SUB_LEADER) if tag in model.tags and not any(e.is_a(tag) for e in gear)]
    return Figure(profile or UNKNOWN, (*gear, *map(_rank, tagged)), name=model.name, id=model.id)


def has(model: Piece, trait: str) -> bool:
    """Whether a model has a trait by its gear, or a rank by its tag."""
    tagged = trait in (LEADER, SUB_LEADER) and trait in model.tags
    return tagged or (isinstance(model, FigurePiece) and any(trait in entry.traits for entry in model.gear))


def group_name(model: Piece) -> str:
    """Return the name of a model's group. Models with none get an empty name, and count as one group."""
    return (model.group or "") if isinstance(model, FigurePiece) else ""


def group_key(model: Piece) -> tuple[str | None, str]:
    return model.side, group_name(model).casefold()


def groups_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    groups: dict[object, list[Piece]] = {}
    for model in (piece for piece in pieces if piece.kind == "model"):
        groups.setdefault(group_key(model), []).append(model)
    return list(groups.values())
