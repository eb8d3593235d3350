"""The rule that no figure starts with a rival at short range."""

from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....geometry.distances import gaps_between
from ....geometry.shapes import Footprints, Mask, Poses
from ...model.pieces import Piece
from ...model.table import Table
from ...rules.base import Finding, Need, Rule
from .fire import band, bands, rivals_of, shadows, shots_by, shots_with


class NoShortShots(Rule):
    """No figure has a rival both in sight and in the short range of one of its weapons. On the limit is in range."""

    key = "no_short_shots"
    no_short_shots: Literal[True]

    def demand(self, table: Table) -> str:
        return "have no rival both in sight and in its short range"

    def _bound(self, piece: Piece, table: Table) -> bool:
        return piece.kind == "model" and self.binds(piece, table)

    def violations(self, table: Table) -> Iterator[Finding]:
        for shooter in (piece for piece in table.placed() if self._bound(piece, table)):
            shots = shots_by(shooter, table, short_only=True, forgiven=table.tolerance.distance)
            for shot in (shot for shot in shots if self._bound(shot.target, table)):
                reach, ids = band(shot.mode, short=True)[1], (shooter.id, shot.target.id)
                text = (
                    f"{shooter.id} sees {shot.target.id} at {table.length(shot.gap)}, within the short range of its "
                    f"{shot.mode.name} ({table.length(reach)}), and {self.must} not."
                )
                yield Finding(self, ids, text, shot.gap, reach, movable=ids)

    def _reach(self, *models: Piece) -> float:
        return max((most for model in models for _, most in bands(model, short=True)), default=-1.0)

    def _threats(self, piece: Piece, table: Table) -> list[Piece]:
        return [rival for rival in rivals_of(piece, table) if self._bound(rival, table)]

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        if not self._bound(piece, table) or not (rivals := self._threats(piece, table)):
            return None
        reaches = np.maximum([self._reach(rival) for rival in rivals], self._reach(piece)) + 0.01
        near = (gaps_between(poses.footprints, Footprints.of([rival.pose for rival in rivals]), 0) <= reaches).any(0)
        shots = [
            shots_with(piece, poses, rivals[n], table, True, table.tolerance.distance) for n in np.flatnonzero(near)
        ]
        return np.sum(shots, axis=0) == 0 if shots else None

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        exposed = []
        for rival in self._threats(piece, table) if self._bound(piece, table) else ():
            if (reach := self._reach(piece, rival)) > 0:
                ground = rival.shape.grown(reach + piece.form.radius).polygon
                exposed.append(ground.difference(shadows(piece, rival, reach, table)))
        return table.board.outline.difference(shapely.union_all(exposed)) if exposed else None

    def needs(self, candidates: Mapping[str, Poses], table: Table) -> Iterator[Need]:
        models = [table.pieces[key] for key in candidates if self._bound(table.pieces[key], table)]
        for index, model in enumerate(models):
            for rival in (other for other in models[index + 1 :] if other.side != model.side):
                mine, theirs = candidates[model.id], candidates[rival.id]
                near = gaps_between(mine.footprints, theirs.footprints, 0) <= self._reach(model, rival) + 0.01
                for row in np.flatnonzero(near.any(axis=1)).tolist():
                    safe = shots_with(rival, theirs, model.posed(mine, row), table, True) == 0
                    if not safe.all():
                        yield Need({rival.id: safe}, given=(model.id, row))
