import numpy as np
import pytest
import shapely

from battlespace.geometry.distances import distances_to_points
from battlespace.geometry.shapes import Form, Poses
from battlespace.geometry.sight import Prism, Screens, cuts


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
    assert Prism(Poses(form, (0, 0))).cuts(starts, ends).tolist() == [[True, False]]


WALL = Poses(Form(size=(1, 10)), (5, 0))  # from 4.5 to 5.5 east


def sees(prism, start, end):
    return bool(Screens([prism]).open(np.array([start], float), np.array([end], float))[0])


@pytest.mark.parametrize(("height", "is_open"), [(1.24, True), (1.25, False)])
def test_a_wall_hides_only_if_it_reaches_the_eyes(height, is_open):
    assert sees(Prism(WALL, 0, height), (0, 0, 1.25), (10, 0, 1.25)) is is_open


@pytest.mark.parametrize(("height", "is_open"), [(3.04, True), (3.06, False)])
def test_a_roof_sees_over_a_wall_that_stays_under_the_line(height, is_open):
    # The line falls 4 in 10, so at the wall's far face it is 5.25 - 0.4 * 5.5 = 3.05 up.
    assert sees(Prism(WALL, 0, height), (0, 0, 5.25), (10, 0, 1.25)) is is_open
    assert sees(Prism(WALL, 0, height), (10, 0, 1.25), (0, 0, 5.25)) is is_open


@pytest.mark.parametrize(("foot", "is_open"), [(1.26, True), (1.25, False)])
def test_one_sees_under_a_walkway(foot, is_open):
    assert sees(Prism(WALL, foot, foot + 0.25), (0, 0, 1.25), (10, 0, 1.25)) is is_open


def test_a_floor_hides_the_model_under_it_from_the_one_on_it():
    floor = Prism(Poses(Form(size=(4, 4)), (0, 0)), 3, 3)
    # Falling 3 in all, the line is down to the floor after 5/12 of its way: that is 2 east if it ends at 4.8.
    assert [sees(floor, (0, 0, 4.25), (x, 0, 1.25)) for x in (0, 4.79, 4.81)] == [False, False, True]


def test_one_sees_into_a_wood_and_out_of_it_but_not_through():
    wood = Prism(Poses(Form(diameter=4), (5, 0)), 0, 3, is_area=True)
    assert [sees(wood, (0, 0, 1.25), (x, 0, 1.25)) for x in (2, 6.9, 7.1)] == [True, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_sight_agrees_with_a_march_along_each_line(seed):
    rng = np.random.default_rng(seed)
    bent = ((0, 0), (6, 0), (6, 2), (2, 2), (2, 5), (0, 5))
    forms = [Form(size=(5, 2.5)), Form(size=(4, 3), wall=0.25), Form(diameter=3), Form(outline=bent)] * 2
    heights = np.sort(rng.uniform(0, 6, (len(forms), 2)))
    prisms = [
        Prism(Poses(form, rng.uniform(0, 20, 2), rng.uniform(0, 360)), low, high + 0.5)
        for form, (low, high) in zip(forms, heights, strict=True)
    ]
    starts, ends = rng.uniform(0, (20, 20, 7), (2, 150, 3))
    x, y, z = (starts + np.linspace(0, 1, 1500)[:, None, None] * (ends - starts)).T

    def marched(slack):
        solids = [(p.pose.cores[0].buffer(p.pose.form.radius + slack, quad_segs=32), p) for p in prisms]
        hits = [shapely.contains_xy(s, x, y) & (z >= p.low - slack) & (z <= p.high + slack) for s, p in solids]
        return np.any(hits, axis=(0, 2))

    blocked = ~Screens(prisms).open(starts, ends)
    # A step is under 0.02 in, so the march misses only a clip that is shallower.
    assert (marched(0) <= blocked).all() and (blocked <= marched(0.02)).all()
    assert 20 < blocked.sum() < 130
