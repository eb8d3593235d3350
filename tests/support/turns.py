"""Typed tables as their players find them, and ways to step through them."""

from functools import cache

import numpy as np
import shapely
from scenes import setup_of, typed

from battlespace.constraints.turns.progress import Progress
from battlespace.generator import IllegalStep, next_step, place
from battlespace.generator.turns.play import play_out, take_automatic_steps, without_players_part


def opened(data):
    return take_automatic_steps(Progress(without_players_part(setup_of(data))), 1).setup


@cache
def bare(name):
    return opened(typed(name))


@cache
def played(name):
    """The setup before each step that the tool takes, and after the last."""
    game = play_out(Progress(bare(name)), 1)
    assert not game.stuck
    return [bare(name), *(stage.setup for stage in game.steps)]


def before(name, role, what):
    """The first setup at which this role is to place this kind, or make this choice."""
    return next(setup for setup in played(name) if turn_of(setup) == f"{role} {what}")


def turn_of(setup):
    if not (turn := Progress(setup).turn):
        return "done"
    step = turn.step
    what = "value" if turn.marker else "carrier" if step.carried_by else step.choose or turn.state.waiting[0].kind
    return f"{turn.role} {what}"


def point_in(region, rng):
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(region))
    areas = shapely.area(triangles)
    corners = shapely.get_coordinates(triangles[rng.choice(len(triangles), p=areas / areas.sum())])[:3]
    return tuple((rng.dirichlet(np.ones(3)) @ corners).tolist())


def random_walk(setup, rng):
    """Take random legal steps until none is left. Returns the last setup, and the warnings of the last step."""
    warnings = ()
    while not (due := next_step(setup)).done:
        if due.action == "choose":
            moves = [{"choose": {due.choice: option}} for option in rng.permutation(due.options)]
        else:
            moves = [] if due.region.is_empty else [{"at": point_in(due.region, rng)}]
            moves += [{"reserve": True}] if due.may_reserve else []
        for move in moves:
            try:
                result = place(setup, **move)
                break
            except IllegalStep:
                assert due.secret  # only a secret's options may hold one that is used up
        else:
            break
        setup, warnings = result.setup, result.warnings
    return setup, warnings
