import numpy as np
import pytest
import shapely

from battlespace.geometry.shapes import Form, Poses
from battlespace.geometry.sight import cuts, distances_to_points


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
