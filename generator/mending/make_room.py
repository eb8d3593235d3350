"""Making a table round kept pieces, of which the fewest give way where the scenario needs their ground."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import le

import numpy as np

from ...constraints.checking.checker import best_reading
from ...constraints.errors import Change, Refusal
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...scenarios.kit_file import terrain_among
from ..request.table_request import Request
from ..search.search import generate_setup
from .changes import renamed_after, with_changes

_BARE_TABLES, _MOST_TRIALS = 6, 48
_PATIENCE = 0.05  # of the work that `generate` spends before it gives up
_MOST_PLACES = 12  # that are tried for a piece that gave way


def generate_making_room(request: Request) -> Setup:
    """Make a table that keeps all the pieces it can. Its `changes` list what was added, moved and taken away.

    Raises a `Refusal` only where the scenario gives no table with nothing kept.
    """
    trials = _Trials(request)
    if not trials.try_keeping(request.kept):
        trials.keep_most()
    setup = renamed_after(request.kept, trials.finished())
    placed = {piece.id for piece in setup.pieces}
    for piece in (piece for piece in request.kept if piece.id not in placed and piece.is_a("terrain")):
        setup = _with_piece_nearby(setup, piece)
    order = list(setup.game.kinds)
    setup = replace(setup, pieces=tuple(sorted(setup.pieces, key=lambda piece: order.index(piece.kind))))
    return with_changes(replace(setup, options=request.options), request.given.source, request.kept)


def offer_to_make_room(refusal: Refusal, request: Request) -> None:
    """Add to a refusal that making room would give a table, if the request gives one with nothing kept."""
    with suppress(Refusal):
        generate_setup(_Trials(request).with_nothing_kept(), _PATIENCE)
        refusal.changes = (Change("add", {"make_room": ""}), *refusal.changes)


class _Trials:
    """The trials for one request. `kept` is the most that a trial has kept so far."""

    def __init__(self, request: Request) -> None:
        self._owned = Counter(request.kit.pieces) | terrain_among(request.kept)
        self._request, self._trials, self._flaws_allowed = request, 0, (0, 0)
        self.kept: Sequence[Piece] = ()
        self._best: Setup | None = None

    def _asking(self, kept: Sequence[Piece], owned: Counter[Piece], effort: int) -> Request:
        """Return the request with only these pieces kept, less any whose support is not among them."""
        request, ids = self._request, {piece.id for piece in kept}
        table = request.blank_setup().with_pieces(request.kept).table()
        kept = [p for p in request.kept if ids >= {p.id, p.carried_by or p.id, *(b.id for b in table.beneath(p))}]
        kit = replace(request.kit, pieces=tuple(owned.elements()))
        return replace(request, kept=tuple(kept), kit=kit, given=request.given.changed({"effort": effort}))

    def with_nothing_kept(self) -> Request:
        return self._asking((), self._owned, effort=0)

    def _flaws(self, setup: Setup) -> tuple[int, int]:
        """Count the warnings that a move could end, and the pieces that would have to be borrowed."""
        warnings = sum(not finding.rule.decided_by_list for finding in best_reading(setup, 0.0)[1])
        return warnings, (terrain_among(setup.pieces) - self._owned).total()

    def _attempt(self, request: Request) -> Setup | None:
        try:
            setup = generate_setup(request, _PATIENCE * (1 + 3 * bool(request.given.effort)))
        except Refusal:
            return None
        return setup if all(map(le, self._flaws(setup), self._flaws_allowed)) else None

    def try_keeping(self, pieces: Sequence[Piece]) -> bool:
        """Add these pieces to those that are kept, if a quick search still finds a table."""
        self._trials += 1
        request = self._asking([*self.kept, *pieces], self._owned, effort=0)
        if setup := self._attempt(request):
            self.kept, self._best = request.kept, setup
        return setup is not None

    def keep_most(self) -> None:
        """Start from a table with nothing kept, and put the pieces back, those least in the way first."""
        request = self.with_nothing_kept()
        self._best = generate_setup(request)
        self._flaws_allowed = self._flaws(self._best)
        if any(self._flaws_allowed) and self.try_keeping(self._request.kept):
            return
        request = replace(request, keeps_all_terrain=True)  # so that no further terrain is added
        others = (self._attempt(replace(request, seed=request.seed + n)) for n in range(_BARE_TABLES))
        bare = [best_reading(setup, 0.0)[0] for setup in others if setup]
        for pieces in _by_suspicion(self._request.kept, bare):
            self._put_back(pieces)

    def _put_back(self, pieces: Sequence[Piece]) -> None:
        if pieces and self._trials < _MOST_TRIALS and not self.try_keeping(pieces) and len(pieces) > 1:
            self._put_back(pieces[: len(pieces) // 2])
            self._put_back(pieces[len(pieces) // 2 :])

    def finished(self) -> Setup:
        """Make the table at the effort asked for. A piece that gave way serves the scenario before a spare one does."""
        assert self._best
        effort, on_table = self._request.given.effort, terrain_among(self._request.kept)
        freed = {piece.kind for piece in on_table - terrain_among(self.kept)}
        spares = Counter({piece: n for piece, n in (self._owned - on_table).items() if piece.kind not in freed})
        setup = self._attempt(self._asking(self.kept, on_table + spares, effort)) if freed else None
        if setup and terrain_among(setup.pieces) <= on_table + spares:
            return setup
        return (self._attempt(self._asking(self.kept, self._owned, effort)) if effort else None) or self._best


def _by_suspicion(kept: Sequence[Piece], bare: Sequence[Table]) -> list[list[Piece]]:
    """Group the kept pieces by how much they are in the way on tables with the scenario's own pieces alone."""
    blocking = sorted((_in_the_way(kept, table) for table in bare), key=len)
    brought = {piece.kind for table in bare for piece in table.pieces.values()}
    groups: dict[tuple[bool, bool], list[Piece]] = {}
    # What is beneath comes first, since nothing can be kept without it.
    for piece in sorted(kept, key=lambda p: (bool(p.supports), sum(p.id in ids for ids in blocking))):
        suspect = any(piece.id in ids for ids in blocking[:1]) or bool(piece.supports)
        groups.setdefault((suspect, piece.kind in brought), []).append(piece)
    # A trial that fails costs most, so each piece that is likely to fail has one to itself.
    return [part for key in sorted(groups) for part in ([[p] for p in groups[key]] if key[0] else [groups[key]])]


def _in_the_way(kept: Sequence[Piece], bare: Table) -> Collection[str]:
    """Find the kept pieces that could not stand where they are among a table's terrain."""
    table, found = bare.lifting(piece.id for piece in bare.placed() if not piece.is_a("terrain")), []
    for piece in (piece for piece in kept if piece.at and not piece.supports):
        tried = table.with_pieces([visitor := replace(piece, id="?")])
        if not len(RuleSet(tried.plain_rules()).legal(visitor, visitor.pose, tried)):
            found.append(piece.id)
    return found


def _with_piece_nearby(setup: Setup, piece: Piece) -> Setup:
    """Put terrain that gave way on the nearest free ground. Where the rules leave it none, it stays off the table."""
    if not piece.at or piece.is_water or piece.is_a("walkway") or piece.is_a("ladder"):
        return setup
    table, findings = best_reading(setup, 0.0)
    piece = replace(piece, on_top_of=(), inside=None, level=None, tags=())
    table = table.with_pieces([piece])
    if len(table.list_errors()) or table.scenario.wants_no_more(piece):
        return setup
    rule_set = RuleSet(table.plain_rules())
    poses = rule_set.grid(piece, table, table.tape.coarse, [piece.angle, (piece.angle + 90) % 360])
    poses = rule_set.legal(piece, poses, table)
    for row in np.argsort(np.linalg.norm(poses.middles - piece.pose.middles, axis=1), kind="stable")[:_MOST_PLACES]:
        tried = setup.with_pieces([piece.posed(poses, int(row))])
        if len(best_reading(tried, 0.0)[1]) <= len(findings):
            return tried
    return setup
