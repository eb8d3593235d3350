"""A raid as one viewer's sheet shows it."""

from dataclasses import dataclass, replace

from ...model.remake import unusual_flags
from ...views import PUBLIC, REFEREE, View
from ...words import id_order, keyword
from .checker import check_raid
from .raid import Raid
from .scenario import HOSTILE
from .secrets import known_to


@dataclass(frozen=True, kw_only=True)
class RaidView(View):
    raid: Raid

    @property
    def knows_secrets(self) -> bool:
        return self.viewer in (HOSTILE, REFEREE)


def project_raid(raid: Raid, viewer: str = PUBLIC) -> RaidView:
    seen = known_to(raid, viewer)
    seen = replace(seen, pieces=tuple(sorted(seen.pieces, key=lambda piece: id_order(piece.id))))
    flags = () if seen.seed is None else unusual_flags(seen)
    return RaidView(
        keyword(viewer),
        seen.table(),
        check_raid(raid).legal,
        seen.seed,
        seen.notes,
        seen.choices,
        raid=seen,
        flags=flags,
    )
