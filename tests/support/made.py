"""Generated tables that several tests look at, each made once, and measurements that do not use the product's own."""

from functools import cache

import shapely
from scenes import COMBAT_ZONE
from shapely.affinity import rotate, translate

from battlespace.generator import generate
from battlespace.scenarios.setups.file import setup_data

SCENARIOS = COMBAT_ZONE
SHIP_SCENARIOS = ["a-pirate-life-for-three", "cheap-to-shoot-firefight"]
SOLID = ("building", "container", "corner", "barrier", "ship")
TERRAIN = (*SOLID, "obstacle", "boat", "crane", "water")


_generated = cache(generate)


def made(scenario, seed=1, **options):
    return _generated(scenario, seed=seed, **options)


def pieces(setup, *kinds, side=None):
    """As the file lists them."""
    found = [piece for piece in setup_data(setup)["pieces"] if not kinds or piece["kind"] in kinds]
    return [piece for piece in found if side in (None, piece.get("side"))]


def outline(piece):
    if "diameter" in piece:
        shape = shapely.Point(0, 0).buffer(piece["diameter"] / 2, quad_segs=32)
    elif "outline" in piece:
        shape = shapely.Polygon(piece["outline"])
    elif piece["kind"] == "corner":
        shape = shapely.box(0, 0, piece["size"][0], 0.25).union(shapely.box(0, 0, 0.25, piece["size"][1]))
    else:
        x, y = piece["size"]
        shape = shapely.box(-x / 2, -y / 2, x / 2, y / 2)
    return translate(rotate(shape, piece.get("angle", 0), origin=(0, 0)), *piece["at"])


def on_ground(setup, *kinds):
    return [piece for piece in pieces(setup, *kinds) if "at" in piece and "on_top_of" not in piece]


def shapes(setup, *looks):
    pieces = [p for p in setup.pieces if p.is_a("terrain") and not p.supports]
    return [piece.shape.polygon for piece in pieces if setup.game.look_of(piece) in looks]
