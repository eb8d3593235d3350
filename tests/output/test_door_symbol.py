import pytest
import shapely
from shapely import affinity

from battlespace.output.map.terrain_symbols import terrain_symbol


@pytest.mark.parametrize("angle", [0, 30, 120, 210])
def test_a_buildings_arrow_is_long_and_narrow_and_points_at_its_door(angle):
    # The page's y runs down, so a piece that is turned anticlockwise on the table is turned the other way on it.
    outline = affinity.rotate(shapely.box(-10, -8, 10, 8), -angle, origin=(0, 0))
    door = terrain_symbol("building", frozenset({"solid", "doors"}), outline, angle).strokes[-1][0]
    arrow, bar = sorted(shapely.get_parts(affinity.rotate(door, angle, origin=(0, 0))), key=lambda p: p.centroid.x)
    back, left, front, right = arrow.bounds
    assert bar.bounds[2] == pytest.approx(10) and front - back > 1.5 * (right - left)
    assert max(arrow.exterior.coords) == pytest.approx((front, 0))
