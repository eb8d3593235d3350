"""Distances and regions against sums done without any geometry library."""

import math
import random

import numpy as np
import pytest
import shapely

from battlespace.geometry import regions
from battlespace.geometry.distances import gaps, gaps_between, overhangs, overlap
from battlespace.geometry.shapes import Footprints, Form, Poses, Shape, angle_between, joined, turned


class Box:
    def __init__(self, rng, largest=6):
        self.at = rng.uniform(0, 12), rng.uniform(0, 12)
        self.size = rng.uniform(0.5, largest), rng.uniform(0.5, largest)
        self.angle = rng.choice([0, 90, rng.uniform(0, 360)])
        self.pose = Poses(Form(size=self.size), self.at, self.angle)
        self.shape = Shape(self.pose.cores[0])
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        self.axes = (cos, sin), (-sin, cos)
        halves = [(x * self.size[0] / 2, y * self.size[1] / 2) for x in (-1, 1) for y in (-1, 1)]
        self.corners = [(self.at[0] + x * cos - y * sin, self.at[1] + x * sin + y * cos) for x, y in halves]

    def distance(self, point):
        """Negative inside."""
        x, y = point[0] - self.at[0], point[1] - self.at[1]
        beyond = [abs(x * a + y * b) - side / 2 for (a, b), side in zip(self.axes, self.size, strict=True)]
        return math.hypot(*(max(part, 0) for part in beyond)) or max(beyond)

    def depth(self, other):
        """By separating axes: above zero where the two overlap."""
        depths = []
        for a, b in (*self.axes, *other.axes):
            mine, theirs = ([x * a + y * b for x, y in box.corners] for box in (self, other))
            depths.append(min(max(mine) - min(theirs), max(theirs) - min(mine)))
        return min(depths)

    def gap(self, other):
        apart = min(first.distance(at) for first, second in ((self, other), (other, self)) for at in second.corners)
        return 0 if self.depth(other) > 0 else apart


def pairs(number=150, largest=6):
    rng = random.Random(1)
    return [(Box(rng), Box(rng, largest)) for _ in range(number)]


def test_gaps_and_overlaps_of_two_boxes():
    for first, second in pairs():
        assert gaps(first.pose, second.shape)[0] == pytest.approx(first.gap(second), abs=1e-9)
        assert overlap(first.pose, second.shape) == pytest.approx(max(first.depth(second), 0) - first.gap(second))


def test_a_base_against_a_box():
    for box, other in pairs():
        base, distance = Poses(Form(diameter=1.5), other.at), box.distance(other.at)
        assert gaps(base, box.shape)[0] == pytest.approx(max(distance, 0) - 0.75)
        assert overlap(base, box.shape) == pytest.approx(0.75 - distance)
        assert overlap(box.pose, Shape(base.cores[0], 0.75)) == pytest.approx(0.75 - distance)
        assert overhangs(base, box.shape.grown(2))[0] == pytest.approx(distance + 0.75 - 2)


def test_a_box_sticks_out_by_its_farthest_corner():
    for box, zone in pairs(largest=20):
        assert overhangs(box.pose, zone.shape)[0] == pytest.approx(max(map(zone.distance, box.corners)))


def test_gaps_in_bulk_are_exact_below_the_limit_and_never_fall_under_it():
    boxes = [box for pair in pairs(15) for box in pair]
    footprints = Footprints.of([box.pose for box in boxes])
    found = gaps_between(footprints, footprints, up_to=3)
    true = np.array([[first.gap(second) for second in boxes] for first in boxes])
    assert np.minimum(found, 3) == pytest.approx(np.minimum(true, 3), abs=1e-9)


def test_regions_hold_the_poses_that_meet_their_zone():
    for box, zone in pairs(largest=20):
        form, at = box.pose.form, shapely.Point(box.at)
        assert regions.partly_in(zone.shape, form, box.angle).covers(at) == (box.depth(zone) > 0)
        assert regions.fully_in(zone.shape, form, box.angle).covers(at) == (max(map(zone.distance, box.corners)) < 0)
        assert regions.with_middle_in(zone.shape, form, box.angle).covers(at) == (zone.distance(box.at) < 0)


def test_a_corner_reaches_with_its_legs_and_not_with_its_angle():
    region = regions.partly_in(Shape(shapely.Point(0, 0), 0.5), Form(size=(4, 3), wall=0.25), 0)
    spots = [(-4.4, 0), (0, -3.4), (0, -3.6), (-2, -2)]
    assert [region.covers(shapely.Point(at)) for at in spots] == [True, True, False, False]


def test_a_lattice_takes_in_the_outline():
    assert regions.lattice(shapely.box(0.1, 0, 1, 0.5), 0.5).tolist() == [[0.5, 0], [0.5, 0.5], [1, 0], [1, 0.5]]


def test_turning_is_anticlockwise_and_exact_at_right_angles():
    assert turned((3, 1), 90).tolist() == [-1, 3]
    assert angle_between([350, 0, 725], [10, 180, 0]).tolist() == [20, 180, 5]


def test_outer_corners_leave_out_bends_and_straight_runs():
    form = Form(outline=((2, 0), (0, 0), (0, 4), (1, 4), (1, 1), (4, 1), (4, 0)))
    assert sorted(tuple(at) for at, _ in form.outer_corners) == [(0, 0), (0, 4), (1, 4), (4, 0), (4, 1)]
    assert (form.area, form.middle.tolist()) == (7, [2, 2])


def test_joining_closes_a_crack_left_by_rounding():
    (ground,) = joined([Shape(shapely.box(0, 0, 0.3, 1)), Shape(shapely.box(0.1 + 0.2, 0, 1, 1))])
    assert overhangs(Poses(Form(diameter=0.2), (0.3, 0.5)), ground)[0] == pytest.approx(-0.2, abs=1e-6)
