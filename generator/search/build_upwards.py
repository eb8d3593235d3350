"""Building upwards on the finished ground: walkways, then stacks, then ladders."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import shapely

from ...constraints.ground import SightFigures, deployment_of
from ...constraints.model.pieces import Piece, free_id
from ...constraints.model.table import Surface, Table
from ...constraints.rules.base import Rule
from ...constraints.rules.rule_set import breaks_more
from ...geometry.distances import gaps_between
from ...geometry.shapes import Footprints
from ..layout.raised_pieces import ladder_poses, spans
from ..layout.terrain_classes import TerrainClass, class_of, has_flat_roof, is_high_ground
from .symmetry import opposite_of

_MOST_TRIED = 10
_VIEWS_WEIGHED = 3
_UNEVEN_VIEW = 0.015  # the share of the ground in view that is as bad as one inch nearer to one side


class UpwardBuilder:
    """Adds raised pieces to a table, each only where it breaks no rule. `added` pairs each with the shelf's piece."""

    def __init__(self, table: Table, rules: Sequence[Rule], symmetric: bool, rng: np.random.Generator) -> None:
        self.table, self._symmetric, self._rng = table, symmetric, rng
        self._rules, self._deployment = rules, deployment_of(table)
        self.added: list[tuple[Piece, Piece]] = []
        self.hosts: set[str] = set()  # what the raised pieces rest on or lean against, which must not move again
        # How much nearer the high ground is to the first zone than to the second, in all.
        self._lean = sum(self._nearer(piece) for piece in table.placed() if is_high_ground(piece))

    def add_walkways(self, walkways: list[Piece]) -> None:
        for same in self._in_sets(walkways):
            roofs = [piece for piece in self._unburdened() if has_flat_roof(piece)]
            self._add_first(spans(same[0], roofs, self.table), same)

    def add_stacks(self, containers: list[Piece]) -> None:
        """Stack containers where their roofs see least of the table, and the high ground stays even."""
        for same in self._in_sets(containers):
            hosts = [p for p in self._unburdened() if class_of(p) is TerrainClass.CONTAINER and p.form == same[0].form]
            hosts = sorted((hosts[n] for n in self._rng.permutation(len(hosts))), key=self._unevenness)
            hosts = sorted(hosts[:_VIEWS_WEIGHED], key=lambda host: self._stack_cost(host, same[0]))
            if top := self._add_first((replace(same[0], on_top_of=(h.id,)).posed(h.pose) for h in hosts), same):
                self._lean += 0.0 if self._symmetric else self._nearer(top)

    def add_ladders(self, ladders: list[Piece]) -> None:
        """Give a ladder to each walkway, stack, tall roof and floor, the longest climbs first."""
        for same in self._in_sets(ladders):
            climbed = {host for ladder, _ in self.added if ladder.is_a("ladder") for host in self._beside(ladder)}
            hosts = [p for p in self.table.placed() if self._climb(p) and p.id not in climbed]
            hosts.sort(key=lambda host: -self._climb(host))
            poses = (pose for host in hosts for pose in ladder_poses(same[0], host, self.table.tape))
            if self._add_first((pose for pose in poses if self._has_a_lane(pose) and self._has_headroom(pose)), same):
                self.hosts.update(key for added, _ in self.added[-len(same) :] for key in self._beside(added))

    def _in_sets(self, pieces: list[Piece]) -> list[list[Piece]]:
        """Group the pieces that are added together: each alone, or twins on a symmetric table."""
        size = 2 if self._symmetric else 1
        return [[piece] * size for piece in dict.fromkeys(pieces) for _ in range(pieces.count(piece) // size)]

    def _unburdened(self) -> list[Piece]:
        bearing = {key for piece in self.table.pieces.values() for key in piece.supports}
        return [piece for piece in self.table.placed() if not piece.supports and piece.id not in bearing]

    def _beside(self, ladder: Piece) -> list[str]:
        solids = [piece for piece in self.table.placed() if piece.is_a("solid")]
        return [piece.id for piece in solids if piece.shape.core.dwithin(ladder.shape.core, 0.01)]

    def _has_a_lane(self, ladder: Piece) -> bool:
        """Whether it is on the table and near its host alone, which spares the rules most hopeless poses."""
        others = Footprints.of([piece.pose for piece in self.table.placed() if class_of(piece) and not piece.supports])
        lane = self.table.measures["lane"]
        is_alone = (gaps_between(ladder.pose.footprints, others, lane) < lane).sum() == 1
        return bool(is_alone) and self.table.board.outline.covers(ladder.shape.core)

    def _has_headroom(self, ladder: Piece) -> bool:
        """Whether no walkway passes over it, which would bar the climb."""
        walkways = (piece.shape.core for piece in self.table.placed() if piece.is_a("walkway"))
        return not any(walkway.dwithin(ladder.shape.core, 0.01) for walkway in walkways)

    def _climb(self, host: Piece) -> float:
        """Return how high a ladder against a piece on the ground would lead, more if something waits up there."""
        if host.supports or not host.form.size or not (has_flat_roof(host) or host.floors):
            return 0.0
        above = [piece for piece in self.table.placed() if host.id in piece.on_top_of]
        return max([host.rise(), *map(self.table.top, above)]) + 3 * bool(above)

    def _nearer(self, piece: Piece) -> float:
        if len(zones := list(self._deployment.zones.values())) != 2:
            return 0.0
        return float(np.subtract(*shapely.distance(zones[::-1], piece.shape.core)))

    def _unevenness(self, host: Piece) -> float:
        """Measure how far a stack here would leave the high ground to one side. In a zone it is one side's alone."""
        in_zone = any(zone.intersects(host.shape.core) for zone in self._deployment.zones.values())
        return (0.0 if self._symmetric else abs(self._lean + self._nearer(host))) + 10 * in_zone

    def _stack_cost(self, host: Piece, top: Piece) -> float:
        top = replace(top, id="top of the stack", on_top_of=(host.id,)).posed(host.pose)
        sight = SightFigures(self.table.with_pieces([top]), self._deployment)
        view = sight.glance(sight.spots_on(Surface(top, None, host.height + top.height, top.shape.polygon))).max()
        return max(float(view) - self.table.game.ground.best_view, 0) / _UNEVEN_VIEW + self._unevenness(host)

    def _add_first(self, choices: Iterable[Piece], owned: list[Piece]) -> Piece | None:
        """Add the first of the choices that is legal, with its twin if two are `owned`."""
        terrain = [*owned[:1], *(piece for piece in self.table.placed() if piece.is_a("terrain"))]
        rules = [r for r in self._rules if r.spaces_pieces or any(r.pieces.matches(p, self.table) for p in terrain)]
        for choice in islice(choices, _MOST_TRIED):
            table, pieces = self.table, [choice, *filter(None, [self._twin(choice)] if len(owned) > 1 else [])]
            for row, piece in enumerate(pieces):
                pieces[row] = replace(piece, id=free_id(table.game.kinds[piece.kind].prefix, table.pieces))
                table = table.with_pieces([pieces[row]])
            if len(pieces) == len(owned) and not breaks_more(rules, self.table, table):
                self.table = table
                self.added += zip(pieces, owned, strict=True)
                self.hosts.update(key for piece in pieces for key in piece.on_top_of)
                return pieces[0]
        return None

    def _twin(self, piece: Piece) -> Piece | None:
        hosts = [opposite_of(self.table.pieces[key], self.table) for key in piece.on_top_of]
        if not all(hosts):
            return None
        at = self.table.tape.round_point(2 * np.array(self.table.board.centre) - piece.pose.at[0])
        return replace(piece, at=at, angle=(piece.angle + 180) % 360, on_top_of=tuple(h.id for h in hosts if h))
