import numpy as np
import pytest
import shapely

from battlespace.geometry.shapes import Form, Poses
from battlespace.geometry.sight import Screens, cuts, distances_to_points


@pytest.mark.parametrize("form", [Form(size=(5, 2.5)), Form(size=(4, 3), wall=0.25)])
def test_rectangles_and_corners_are_measured_exactly(form):
    rng = np.random.default_rng(3)
    poses = Poses(form, rng.uniform(0, 20, (30, 2)), rng.uniform(0, 360, 30))
    starts, ends = rng.uniform(0, 20, (2, 50, 2))
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    assert (cuts(poses, starts, ends) == shapely.intersects(poses.cores[:, None], lines)).all()
    assert distances_to_points(poses, starts) == pytest.approx(
        shapely.distance(poses.cores[:, None], shapely.points(starts))
    )


@pytest.mark.parametrize("form", [Form(size=(2, 2)), Form(diameter=2), Form(outline=((-1, -1), (1, -1), (0, 1)))])
def test_a_line_that_grazes_a_solid_is_blocked_and_one_that_clears_it_is_open(form):
    # Each shape reaches exactly 1 north of the origin.
    starts, ends = np.array([(-5, 1), (-5, 1.01)]), np.array([(5, 1), (5, 1.01)])
    assert Screens([Poses(form, (0, 0))]).across(starts, ends).tolist() == [[True, False]]
