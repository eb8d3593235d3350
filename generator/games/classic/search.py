"""A classic table: the search of any open table with forces for teams, then a fair start, and doors."""

from collections import Counter
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....constraints.checking.checker import best_reading, check_setup
from ....constraints.errors import BadInput, BadOption, Change, IllegalTable, Impossible, NoTableFound, Refusal
from ....constraints.games.classic import checker
from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup, FirstTurn, March
from ....constraints.games.classic.figures import FigurePiece, group_key, rivals_of, shots_with
from ....constraints.games.classic.forces import Force
from ....constraints.games.classic.restrictions import check_force
from ....constraints.limits import MOST_MODELS
from ....constraints.model.pieces import LEADER, Piece, free_id
from ....constraints.model.setup import Setup
from ....constraints.model.table import Table
from ....constraints.model.teams import id_prefix
from ....constraints.rules.rule_set import Candidates, RuleSet
from ....output.games.classic.text import violation_lines
from ....scenarios.games.classic.files import base_of, with_leader_tag
from ....scenarios.games.classic.force_file import force_data, load_tables, read_force
from ....scenarios.games.options import ClassicOptions
from ....scenarios.options import TeamSource
from ...mending.make_room import generate_making_room
from ...placing.budget import Budget
from ...placing.sampling import PlacementUnit, Sampler
from ...placing.scores import PieceScores
from ...placing.together import Stuck, draft, solve_together
from ...proofs.schedule import likely_changes
from ...request.table_request import Request, by_roles, dice, make_request
from ...search.search import generate_setup
from .build_force import build_force

_SHOT = 50.0  # the cost of one, which outweighs every other aim
_TURN = 20.0  # the cost of each by which a figure would be early or late at the centre
_ROUNDS, _OFFERED = 8, 60


@dataclass(frozen=True)
class Fielding:
    """The forces for a table. `figures` are not yet placed, and `options` field the same again."""

    terms: Mapping[str, Force]
    figures: tuple[Piece, ...]
    options: Mapping[str, Any]


def _field_forces(request: Request, given: ClassicOptions, sized: bool) -> Fielding:
    """Read, take over or build the forces. Built ones are `sized` by the request's models if the user gave those."""
    scenario, teams, points = request.scenario, given.teams, given.points
    source: ClassicSetup | None = given.source
    assert isinstance(scenario, ClassicScenario)
    keeps_figures = any(piece.kind == "model" for piece in request.kept)
    if keeps_figures and (teams or sized):
        raise BadOption("keep", "kept figures bring their forces, so leave out --team and --models.")
    if source and (keeps_figures or not (teams or sized or points is not None)):
        fielding = _taken_over(source, scenario, points)
        if keeps_figures or {model.side for model in fielding.figures} == set(scenario.roles):
            return fielding
    if teams and sized:
        raise BadOption("teams", "the force files list the figures, so leave out --models.")
    if teams:
        forces = {side: _given(typed, points) for side, typed in by_roles(teams, scenario).items()}
        options: dict[str, Any] = {"teams": {side: force_data(force) for side, force in forces.items()}}
    else:
        budget = points if sized or points is not None else scenario.points
        forces = _build_forces(request, scenario, budget, sized)
        options = {"points": budget, "models": list(request.models.values()) if sized else None}
    for side, force in forces.items():
        if (size := force.size) > MOST_MODELS:
            raise BadInput(f"The {side} has {size} figures, and a table takes {MOST_MODELS} a side. Use fewer points.")
    terms = {side: replace(force, groups=()) for side, force in forces.items()}
    return Fielding(terms, _figures(forces, request), {key: value for key, value in options.items() if value})


def _taken_over(source: ClassicSetup, scenario: ClassicScenario, points: int | None) -> Fielding:
    """Take the forces of another table. `points` replaces their budgets."""
    models = [piece for piece in source.pieces if piece.kind == "model" and piece.side in scenario.roles]
    terms = {side: force for side, force in source.forces.items() if side in scenario.roles}
    if points is not None:
        terms = {side: replace(force, budget=points) for side, force in terms.items()}
    figures = tuple(replace(model, at=None, on_top_of=(), inside=None, reserve=False) for model in models)
    return Fielding(terms, figures, {} if points is None else {"points": points})


def _given(source: TeamSource, points: int | None) -> Force:
    """Read and check a force file. `points` replaces its own budget."""
    force = read_force(source)
    verdict = check_force(force if points is None else replace(force, budget=points))
    if not verdict.legal:
        lines = violation_lines(verdict, "force" if isinstance(source, Mapping) else str(source))
        raise IllegalTable("\n".join([*lines, "No table was made. Mend the force file."]))
    return verdict.force


def _build_forces(request: Request, scenario: ClassicScenario, points: int | None, sized: bool) -> dict[str, Force]:
    forces, sizes = dict[str, Force](), request.models if sized else {}
    for side in scenario.roles:
        budget = scenario.points_a_figure * sizes[side] if points is None else points
        taken = [force.name for force in forces.values()]
        forces[side] = build_force(budget, dice(request.seed, "force", side), size=sizes.get(side), taken=taken)
    return forces


def _figures(forces: Mapping[str, Force], request: Request) -> tuple[Piece, ...]:
    models: dict[str, Piece] = {}
    kept, form = {piece.id for piece in request.kept}, request.game.kinds["model"].form(request.measures)
    for side, force in forces.items():
        prefix = id_prefix(side, request.blank_setup().table())
        for group in force.groups:
            blank = FigurePiece("", "model", frozenset(), form, side=side, group=group.name)
            for figure in (alike for alike in group.figures for _ in range(alike.count)):
                key = free_id(prefix, models.keys() | kept)
                model = replace(blank, id=key, name=figure.name, profile=figure.profile, gear=figure.gear)
                models[key] = replace(with_leader_tag(model), form=base_of(model, request.measures))
    return tuple(models.values())


@dataclass(frozen=True)
class _Request(Request):
    """A request whose figures are on the blank setup, so that the search adds no plain models."""

    fielding: Fielding

    def blank_setup(self) -> Setup:
        blank = replace(super().blank_setup(), control=None, pieces=self.fielding.figures)
        return ClassicSetup(**vars(blank), forces=self.fielding.terms)


def generate_table(scenario: ClassicScenario, seed: int, options: ClassicOptions) -> ClassicSetup:
    """Make a legal classic table, or raise a `Refusal`."""
    asked = make_request(scenario, seed, options)
    teams, sized = options.teams, options.models is not None
    fielding = _field_forces(asked, options, sized)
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
        setup = _with_fair_start(setup, request)
    setup = _with_rated_doors(setup, request.dice("doors"))
    if not (verdict := checker.with_own_findings(check_setup(setup, 0.0), setup, load_tables())).legal:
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
        return replace(piece, tags=(*piece.tags, checker.door_tag(str(rng.choice(ratings, p=weights / weights.sum())))))

    return replace(setup, pieces=tuple(map(rated, setup.pieces)))


def _with_fair_start(setup: ClassicSetup, request: Request) -> ClassicSetup:
    """Move figures out of opening shots, and so that both sides need as many turns to reach the centre.

    The sides move in turn. First the slower side's quickest figure comes forward. If that is not enough, the faster
    side is held back, and whole groups are freed to make room.
    """
    table = best_reading(setup, 0.0)[0]
    first = opening = FirstTurn(table)
    kept = {piece.id for piece in request.kept if piece.at}
    loose = [piece.id for piece in table.placed() if piece.kind == "model" and not (piece.supports or piece.id in kept)]
    rule_set, roles = RuleSet(table.plain_rules()), table.scenario.roles
    sampler = Sampler(table.lifting(loose), rule_set, request.dice("shelter"), Budget())
    scores, due = PieceScores(table, sampler), max(_turns_to_centre(first).values(), default=0)

    def cost(offer: Candidates, rest: Table) -> np.ndarray:
        # Those that are freed are of one side, so each pose's shots are known whatever the others do.
        model = rest.pieces[next(iter(offer.poses))]
        off = [_turns_off(m, due, vanguard) for m in first.march_from([model] * len(offer), offer.first.middles)]
        shots = sum(shots_with(model, offer.first, rival, rest, False) for rival in rivals_of(model, rest))
        return scores.cost(offer, rest) + _SHOT * shots + _TURN * np.array(off)

    vanguard = {marches[0].model.id for marches in first.marches.values() if marches}
    aim = replace(scores.aim, cost=cost, offered=_OFFERED)
    for number in range(_ROUNDS * request.given.effort):
        faulty = [model for shot in opening.shots for model in (shot.shooter, shot.target)]
        if len({*(soonest := _turns_to_centre(opening)).values()}) > 1:
            due = (min if number < len(roles) else max)(soonest.values())
            faulty += [m.model for side in soonest for m in opening.marches[side] if _turns_off(m, due, vanguard)]
        if not faulty:
            break
        faulty = [model for model in faulty if model.side == roles[number % len(roles)]]
        groups = {group_key(model) for model in faulty} if number >= len(roles) else set()
        mates = [key for key in loose if group_key(table.pieces[key]) in groups]
        freed = [key for key in dict.fromkeys([*(model.id for model in faulty), *mates]) if key in loose]
        units = [PlacementUnit((key,)) for key in sorted(freed, key=lambda key: LEADER not in table.pieces[key].tags)]
        if groups and len({*soonest.values()}) > 1:
            with suppress(Stuck):  # coherency ties a group to where it stands, so it starts afresh
                table = draft(units, table.lifting(freed), sampler, [], aim)
        table = solve_together(units, table, sampler, aim)
        opening = FirstTurn(table) if freed else opening
    return replace(setup, pieces=tuple(table.pieces[piece.id] for piece in setup.pieces))


def _turns_to_centre(opening: FirstTurn) -> dict[str, int]:
    """Count the turns that each side's quickest figure needs, where that is known."""
    return {side: turns for side, marches in opening.marches.items() if marches and (turns := marches[0].turns)}


def _turns_off(march: March | None, due: int, vanguard: Container[str]) -> int:
    """Count the turns by which a figure is early at the centre, or late if it is in the vanguard."""
    if not (march and march.turns):
        return 0
    return abs(due - march.turns) if march.model.id in vanguard else max(due - march.turns, 0)
