"""A classic table: the search of any open table, with forces for teams; then shelter and doors."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ....constraints.checking.checker import check_setup
from ....constraints.errors import Change, IllegalTable, Impossible, NoTableFound, Refusal
from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup, door_tag, with_own_findings
from ....constraints.model.pieces import LEADER, Piece
from ....constraints.model.setup import Setup
from ....scenarios.games.classic.force_file import load_tables
from ....scenarios.games.options import ClassicOptions
from ...mending.make_room import generate_making_room
from ...proofs.suggestions import likely_changes
from ...request.table_request import Request, make_request
from ...search.search import generate_setup
from .lineup import Fielding, field_forces
from .move_to_cover import move_to_cover


@dataclass(frozen=True)
class _Request(Request):
    """A request whose figures are on the blank setup, so that the search adds no plain models."""

    fielding: Fielding

    def blank_setup(self) -> Setup:
        blank = replace(super().blank_setup(), control=None, pieces=self.fielding.figures)
        return ClassicSetup(**vars(blank), forces=self.fielding.terms)


def generate_table(scenario: ClassicScenario, seed: int, options: ClassicOptions) -> ClassicSetup:
    asked = make_request(scenario, seed, options)
    teams = options.teams
    sized = options.models is not None
    fielding = field_forces(asked, teams, options.points, sized, options.source)
    recorded = asked.recorded(**{"models": None, "teams": None, "points": None, **fielding.options})
    asked = replace(asked, models={}, options=recorded, measures={**asked.measures, **_spacing(asked, fielding)})
    request = _Request(**vars(asked), fielding=fielding)
    try:
        setup = generate_making_room(request) if options.make_room else generate_setup(request)
    except Refusal as refusal:
        smaller = Change("smaller forces") if teams or request.kept else Change("fewer", {"points": ""})
        if not (refusal.advice or refusal.changes):
            refusal.changes = tuple(likely_changes(request, smaller))
        if isinstance(refusal, Impossible) and not (teams or request.kept or sized):
            # The proof holds for the forces that were built, and the same points may buy fewer figures.
            opening = f"No legal table was found for {scenario.name}, though smaller forces of these points may fit."
            reason = f"{opening} The {len(fielding.figures)} figures that were built cannot meet these rules:"
            reason = "\n".join([reason, *refusal.reason.splitlines()[1:]])
            raise NoTableFound(reason, refusal.rules, refusal.advice, refusal.changes) from None
        raise
    assert isinstance(setup, ClassicSetup)
    if request.given.effort and not (request.given.symmetric or request.given.zones_only):
        setup = move_to_cover(setup, request)
    setup = _with_rated_doors(setup, request.dice("doors"))
    if not (verdict := with_own_findings(check_setup(setup, 0.0), setup, load_tables())).legal:
        raise IllegalTable(f"{verdict.violations[0].message}\nNo table was made. Mend the table that --from names.")
    return setup


def _spacing(request: Request, fielding: Fielding) -> dict[str, float]:
    """Set how far apart Leaders stand. Many groups must stand closer together than few."""
    leaders = Counter(model.side for model in fielding.figures if LEADER in model.tags)
    room = 0.6 * max(request.board.width, request.board.height) / max(leaders.values(), default=1)
    centimetres = max(int(room * 2.54), 1)
    return {"group-spacing": min(request.measures["group-spacing"], centimetres / 2.54)}


def _with_rated_doors(setup: ClassicSetup, rng: np.random.Generator) -> ClassicSetup:
    """Roll a rating for each door. A kept piece keeps its own."""
    ratings = [rating for rating, door in setup.scenario.doors.items() if door.weight]
    weights = np.array([setup.scenario.doors[rating].weight for rating in ratings], float)

    def rated(piece: Piece) -> Piece:
        if not (ratings and piece.is_a("doors")) or setup.scenario.ratings_of(piece):
            return piece
        return replace(piece, tags=(*piece.tags, door_tag(str(rng.choice(ratings, p=weights / weights.sum())))))

    return replace(setup, pieces=tuple(map(rated, setup.pieces)))
