"""A classic table: the search of any open table, with forces for teams; then shelter, doors and round figures."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...constraints.classic.setup import ClassicScenario, ClassicSetup, door_tag
from ...constraints.errors import IllegalTable
from ...constraints.pieces import LEADER, Piece
from ...constraints.setup import Setup
from ...constraints.words import listed
from ..proofs.refusals import GaveUp, Proved, Refusal
from ..request import Request, make_request
from ..search.search import generate_setup
from ..teams import TeamSources
from ..typed_options import whole
from .building import MOST_BUILT_POINTS
from .game import check_table
from .lineup import Fielding, field_forces
from .rounding import in_centimetres, on_millimetres
from .shelter import sheltered


@dataclass(frozen=True)
class _Request(Request):
    """Its figures are on the blank setup, so that the search adds no plain models."""

    fielding: Fielding

    def blank_setup(self) -> Setup:
        blank = replace(super().blank_setup(), control=None, pieces=self.fielding.figures)
        return ClassicSetup(**vars(blank), forces=self.fielding.terms)


def generate_table(
    scenario: ClassicScenario, seed: int, *, teams: TeamSources = (), points: int | None = None, **options: Any
) -> ClassicSetup:
    points = None if points is None else whole("--points", points, 0, MOST_BUILT_POINTS)
    asked = in_centimetres(make_request(scenario, seed=seed, **options))
    fielding = field_forces(asked, teams, points, "models" in options, options.get("source"))
    recorded = {**{key: value for key, value in asked.options.items() if key != "models"}, **fielding.options}
    asked = replace(asked, models={}, options=recorded, measures={**asked.measures, **_spacing(asked, fielding)})
    request = _Request(**vars(asked), fielding=fielding)
    try:
        setup = generate_setup(request)
    except Refusal as refusal:
        refusal.advice = refusal.advice or _advice(request, bool(teams))
        if isinstance(refusal, Proved) and not (teams or request.kept or "models" in options):
            # The proof holds for the forces that were built, and the same points may buy fewer figures.
            opening = f"No legal table was found for {scenario.name}, though smaller forces of these points may fit."
            reason = f"{opening} The {len(fielding.figures)} figures that were built cannot meet these rules:"
            raise GaveUp("\n".join([reason, *refusal.reason.splitlines()[1:]]), refusal.rules, refusal.advice) from None
        raise
    assert isinstance(setup, ClassicSetup)
    if request.effort and not (request.symmetric or request.zones_only):
        setup = sheltered(setup, request)
    setup = _with_rated_doors(on_millimetres(setup, request), request.dice("doors"))
    if not (verdict := check_table(setup, 0.0)).legal:
        raise IllegalTable(f"{verdict.violations[0].message}\nNo table was made. Mend the table that --from names.")
    return setup


def _advice(request: Request, given: bool) -> str:
    changes = ["keeping fewer pieces" if request.kept else "a larger --board"]
    changes += ["smaller forces" if given or request.kept else "fewer --points"]
    changes += ["leaving out --use-all"] * request.use_all + ["leaving out --symmetric"] * request.symmetric
    changes += ["other values for --set"] * ("measures" in request.options)
    return f"Try {listed(changes, 'or')}."


def _spacing(request: Request, fielding: Fielding) -> dict[str, float]:
    """Many groups must stand closer together than few."""
    leaders = Counter(model.side for model in fielding.figures if LEADER in model.tags)
    room = 0.6 * max(request.board.width, request.board.height) / max(leaders.values(), default=1)
    centimetres = max(int(room * 2.54), 1)
    return {"group-spacing": min(request.measures["group-spacing"], centimetres / 2.54)}


def _with_rated_doors(setup: ClassicSetup, rng: np.random.Generator) -> ClassicSetup:
    """A kept piece keeps its rating."""
    ratings = [rating for rating, door in setup.scenario.doors.items() if door.weight]
    weights = np.array([setup.scenario.doors[rating].weight for rating in ratings], float)

    def rated(piece: Piece) -> Piece:
        if not (ratings and piece.is_a("doors")) or setup.scenario.ratings_of(piece):
            return piece
        return replace(piece, tags=(*piece.tags, door_tag(str(rng.choice(ratings, p=weights / weights.sum())))))

    return replace(setup, pieces=tuple(map(rated, setup.pieces)))
