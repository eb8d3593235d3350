"""Requests for which a legal table is known, and the prover's word on a request."""

import math

import numpy as np
import shapely
from scenes import model, piece, setup_of

from battlespace.generator import check
from battlespace.generator.api import table_request
from battlespace.generator.placing.budget import Budget, Depth
from battlespace.generator.proofs.prover import Prover
from battlespace.generator.request.choices import readings
from battlespace.generator.search.piece_list import with_teams
from battlespace.geometry.distances import gaps
from battlespace.scenarios.setups.file import setup_data

SIDES = ("attacker", "defender")


def proof_of(request, depth=Depth.SOLVER, work=0.3):
    return Prover(request, readings(request, with_teams(request, request.blank_setup().table())), Budget()).prove(
        work, depth
    )


def request_met_by(setup, tolerance=0, **options):
    """The same board, measures and team sizes, and a kit of the table's own terrain."""
    assert check(setup, tolerance=tolerance).legal
    shapes = ("kind", "size", "diameter", "outline")
    terrain = [p for p, own in zip(setup_data(setup)["pieces"], setup.pieces, strict=True) if own.is_a("terrain")]
    kit = [{key: p[key] for key in shapes if key in p} for p in terrain if p["kind"] != "water"]
    sizes = [sum(p.kind == "model" and p.side == role for p in setup.pieces) or 1 for role in setup.scenario.roles]
    return table_request(
        setup.scenario,
        seed=1,
        board=(setup.board.width, setup.board.height),
        models=sizes,
        kit={"pieces": kit} if kit else "none",
        measures=dict(setup.measures),
        **options,
    )


def own_table(rules, pieces, board, **scenario):
    """Under the game's common rules and these, with bases of 1 in."""
    own = {"id": "own", "name": "Own", "roles": list(SIDES), "control": "attacker", **scenario}
    own["rules"] = [{"id": f"rule-{number}", **rule} for number, rule in enumerate(rules)]
    return setup_of({"scenario": own, "board": list(board), "measures": {"base": 1}, "pieces": pieces})


def table_on_the_limit(seed):
    """Pieces are strewn first. Then odd rules are written round them, each with the very number that they just meet."""
    rng = np.random.default_rng(seed)
    board = sorted(rng.integers(5, 13, 2).tolist(), reverse=True)
    pieces = _strewn(rng, board)
    table = own_table([], pieces, board).table()
    sets = [{"kind": "model", "side": side} for side in SIDES] + [{"kind": "objective"}, {"kind": "building"}]
    members = [[p for p in table.placed() if p.kind == s["kind"] and p.side == s.get("side")] for s in sets]
    rules = [
        {"pieces": {**selector, "deployed": True}, "count": {"exactly": len(own)}}
        for selector, own in zip(sets, members, strict=True)
    ]
    for selector, own in zip(sets, members, strict=True):
        for place, ground in _places(board):
            rules += _about_place(selector, own, place, ground, rng)
        for other, theirs in zip(sets, members, strict=True):
            nearest = [min((gaps(a.pose, b.shape)[0] for b in theirs if b is not a), default=0) for a in own]
            if min(nearest) > 0.01:
                rules.append({"pieces": selector, "at_least": {"distance": _down(min(nearest)), "from": other}})
            if max(nearest) > 0.01 and rng.random() < 0.3:
                rules.append({"pieces": selector, "within": {"distance": _up(max(nearest)), "of": other}})
    return own_table(rules, pieces, board, drop=["no-reserves"])


def _strewn(rng, board):
    """Each set keeps to a corner of its own, or to the very rim, as the pieces of a tight table do."""
    outline = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [0, 2]]
    shape = {"outline": outline} if rng.random() < 0.5 else {"size": [3.5, float(rng.uniform(0.5, 1.5))]}
    while True:
        building = piece(
            "building", "b", rng.uniform(0, board).round(3).tolist(), angle=rng.integers(360).item(), **shape
        )
        ground = own_table([], [building], board).pieces[0].shape.polygon
        if shapely.box(0, 0, *board).covers(ground):
            break
    pieces, taken = [building, model("a-spare")], []
    for letter in "ado":
        corner, spread = rng.integers(2, size=2) * np.array(board), rng.uniform(1, 8)
        for number in range(rng.integers(1, 6)):
            while True:
                at = np.clip(rng.normal(corner, spread), 0.5, np.array(board) - 0.5).round(3).tolist()
                spot, spread = shapely.Point(at), spread + 0.02
                if all(math.dist(at, old) >= 1 for old in taken) and not 0 < ground.distance(spot) < 0.501:
                    break
            taken.append(at)
            on = {"on_top_of": "b"} if ground.covers(spot) else {}
            name = f"{letter}{number}"
            pieces.append(piece("objective", name, at, **on) if letter == "o" else model(name, at, **on))
    return pieces


def _places(board):
    width, height = board
    yield "centre", shapely.Point(width / 2, height / 2)
    yield "edges", shapely.box(0, 0, width, height).boundary
    yield (
        "midlines",
        shapely.MultiLineString([[(0, height / 2), (width, height / 2)], [(width / 2, 0), (width / 2, height)]]),
    )


def _about_place(selector, own, place, ground, rng):
    away = sorted(p.shape.core.distance(ground) - p.form.radius for p in own)
    rules = [{"pieces": selector, "within": {"distance": _up(away[-1]), "of": place}}]
    if away[0] > 0.01:
        rules.append({"pieces": selector, "at_least": {"distance": _down(away[0]), "from": place}})
    if len(own) > 1 and selector.get("side") != "attacker":
        near = {"share": "half-down", "within": {"distance": _up(away[len(own) // 2 - 1]), "of": place}}
        rules.append({"pieces": selector, "split": [near, {"share": "rest", "within": rules[0]["within"]}]})
    if place == "centre":
        farthest = max(np.linalg.norm(p.pose.vertices[0] - ground.coords[0], axis=1).max() + p.form.radius for p in own)
        either = [{"fully_within": {"distance": distance, "of": place}} for distance in (0.1, _up(farthest))]
        rules.append(
            {"pieces": selector, "any_of": either} if rng.random() < 0.3 else {"pieces": selector, **either[1]}
        )
    return [rule for rule in rules if rng.random() < 0.7]


def _up(length):
    return math.ceil(max(length, 0.01) * 1e4) / 1e4


def _down(length):
    return math.floor(length * 1e4) / 1e4
