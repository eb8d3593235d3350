import numpy as np
import pytest
import shapely

from battlespace.geometry.paths import Paths, linked_groups
from battlespace.geometry.shapes import Shape


def test_a_token_in_an_alley_is_reached_along_it():
    # The alley runs from x 16.25 to 17.5, so the middle of a 1.06 in base keeps between 16.78 and 16.97.
    walls = [Shape(shapely.box(13.75, 8.5, 16.25, 13.5)), Shape(shapely.box(17.5, 8.5, 18.5, 13.5))]
    paths = Paths(shapely.box(0, 0, 30, 22), walls, 0.53)
    ends = paths.touching(Shape(shapely.Point(17, 10.75), 0.5))
    # From 2 up to 10.75, less the two radii.
    assert paths.walks([np.array([(16.9, 2.0)])], ends).min() == pytest.approx(7.72, abs=0.02)


def test_linked_things_are_grouped_in_their_own_order():
    # z reaches y only by way of b, and the links run against the order.
    assert linked_groups("zaybc", ["by", "bz", "ca"]) == [["z", "y", "b"], ["a", "c"]]
    assert linked_groups("ab", []) == [["a"], ["b"]] and linked_groups("", []) == []
