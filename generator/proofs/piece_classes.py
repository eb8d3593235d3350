"""Every piece that a table for the request could hold, sorted by all that the rules can tell apart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ...constraints.model.pieces import LEADER, Piece
from ...constraints.model.places import selectors_used
from ...constraints.model.selectors import Selector
from ...constraints.model.table import Table
from ...constraints.schema import Schema
from ...geometry.shapes import Form
from ..placing.budget import Budget
from ..request.table_request import Request

_MOST_GROUPS = 4


@dataclass(frozen=True, eq=False)
class PieceClass:
    """A sort of piece. `piece` and `twin` stand for any two; with no `forms` it may have any shape, as water may."""

    piece: Piece
    twin: Piece
    forms: tuple[Form, ...]
    kept: Piece | None


@dataclass(frozen=True)
class Roster:
    """So many pieces, each of which is of one of these sorts: on the table or off it, in a group or not."""

    sorts: tuple[PieceClass, ...]
    size: int


class PieceClasses:
    """The sorts of piece in a request, on a `table`. `rules` are the errors of which it is sure whom they bind.

    Teams and kept pieces are on `rosters`. Of every other sort there may be any number, as the scenario's steps are
    only one way to meet its rules.
    """

    def __init__(self, request: Request, teams: Table, budget: Budget) -> None:
        self.budget = budget
        self._bare = replace(teams, pieces={}, groups={})
        self._given_rank = (LEADER,) if any(LEADER in piece.tags for piece in teams.pieces.values()) else ()
        self._has_team_files = bool(request.lineup.teams)
        # A built-in kit's floors are only assumed, so a proof passes over them and says so.
        owned = () if isinstance(request.kit.recorded, str) else request.kit.pieces
        self.models_share_spots = has_upper_levels((*owned, *request.kept))
        self.groups: list[str] = []
        for name, group in teams.scenario.groups.items():
            if len(self.groups) < _MOST_GROUPS and self.is_sure(group.among):
                self.groups.append(name)
        rules = (rule.provable(teams) for rule in teams.scenario.rules if rule.severity == "error")
        self.rules = [rule for rule in rules if self.is_sure(rule)]
        asked = (*self.rules, *(teams.scenario.groups[name] for name in self.groups))
        self.selectors = list(dict.fromkeys(selector for part in asked for selector in selectors_used(part, teams)))
        self.sorts: list[PieceClass] = []
        self.rosters: list[Roster] = []
        self._members: dict[str, set[str]] = {name: set() for name in self.groups}
        self._enrol(request, teams)
        pieces = {piece.id: piece for sort in self.sorts for piece in (sort.piece, sort.twin)}
        self.table = replace(teams, pieces=pieces, groups={name: frozenset(ids) for name, ids in self._members.items()})

    def is_sure(self, part: Schema) -> bool:
        """Whether it picks pieces only by what a sort records: not by id, nor by where they stand."""
        used = list(selectors_used(part, self._bare))
        by_place = any(s.id or s.place or s.on_or_in or s.bearing or s.group not in (None, *self.groups) for s in used)
        return not by_place and not any(map(self._is_open_to_labels, used))

    def _is_open_to_labels(self, selector: Selector) -> bool:
        """Whether a typed table could change whom this selects, by giving a piece any tag or side."""
        if set(selector.kind) - {"model"}:
            return any(part.tags or part.side for part in selectors_used(selector))
        listed_models = self._has_team_files and (selector.kind or selector.side)
        return selector.tags not in ((), self._given_rank) and not listed_models

    def matching(self, *selectors: Selector) -> tuple[PieceClass, ...]:
        self.budget.spend(2e-6 * len(self.sorts))
        return tuple(sort for sort in self.sorts if all(s.matches(sort.piece, self.table) for s in selectors))

    def _enrol(self, request: Request, teams: Table) -> None:
        alike: dict[object, list[Piece]] = {}
        kept = {piece.id for piece in request.kept if piece.at or not piece.deployed}  # the rest are placed anew
        for piece in teams.pieces.values():
            if piece.id in kept:
                self.rosters.append(Roster(self._sorted(piece, (piece.form,), [not piece.deployed], piece), 1))
            else:
                # Models are alike that differ only in tags which no rule names.
                tags = frozenset(tag for selector in self.selectors for tag in selector.tags if tag in piece.tags)
                alike.setdefault((piece.kind, piece.side, piece.form, piece.exempt, tags), []).append(piece)
        for models in alike.values():
            self.rosters.append(Roster(self._sorted(models[0], (models[0].form,), [False, True]), len(models)))
        for piece, forms in _others(request, teams):
            self._sorted(piece, forms, [False, True])

    def _sorted(
        self, piece: Piece, forms: tuple[Form, ...], reserves: list[bool], kept: Piece | None = None
    ) -> tuple[PieceClass, ...]:
        first = len(self.sorts)
        for reserve in reserves:
            plain = replace(piece, at=None, on_top_of=(), inside=None, carried_by=None, reserve=reserve)
            for groups in self._memberships(plain):
                self.budget.spend(1e-4)
                one, twin = (replace(plain, id=f"{len(self.sorts)}{letter}") for letter in "ab")
                for name in groups:
                    self._members[name] |= {one.id, twin.id}
                self.sorts.append(PieceClass(one, twin, forms, kept))
        return tuple(self.sorts[first:])

    def _memberships(self, piece: Piece) -> list[tuple[str, ...]]:
        found: list[tuple[str, ...]] = [()]
        for name in self.groups if piece.deployed else ():
            among = self._bare.scenario.groups[name].among
            tables = [replace(self._bare, groups=dict.fromkeys(names, frozenset([piece.id]))) for names in found]
            found += [(*names, name) for names, table in zip(found, tables, strict=True) if among.matches(piece, table)]
        return found


def has_upper_levels(pieces: Iterable[Piece]) -> bool:
    """Whether one model could stand over another among these, on a floor or a walkway."""
    return any(piece.floors or piece.is_a("walkway") for piece in pieces)


def _others(request: Request, table: Table) -> Iterator[tuple[Piece, tuple[Form, ...]]]:
    """Yield each kind of terrain and token, in the kit's shapes and the usual one, with each side that it may have."""
    for name, kind in table.game.kinds.items():
        if name == "model":
            continue
        owned = [piece for piece in request.kit.pieces if piece.kind == name]
        bringing = [step for step in table.scenario.setup if name in step.kind]
        sized = (kind.size or kind.diameter) and not any(step.fill for step in bringing)
        forms = tuple(dict.fromkeys([kind.form(table.measures), *(piece.form for piece in owned)])) if sized else ()
        for side in dict.fromkeys([None, *(step.side for step in bringing)]):
            yield Piece("", name, kind.traits, Form(diameter=1.0), side=side), forms
