from pathlib import Path

import pytest

from battlespace.constraints.games.classic.restrictions import check_force
from battlespace.generator.games.classic.build_force import build_force
from battlespace.generator.request.table_request import dice
from battlespace.scenarios.games.classic.force_file import force_data, read_force


@pytest.mark.parametrize("style", ["gang", "troopers"])
@pytest.mark.parametrize("points", [7, 13, 40, 200, 377])
def test_a_built_force_is_legal_armed_led_and_within_five_points(points, style):
    base_only = points in (40, 377)
    force = read_force(force_data(build_force(points, dice(points), style, base_only)))
    assert points - 5 <= force.cost <= points and check_force(force).violations == ()
    assert all(any(entry.is_weapon for entry in figure.gear) for figure in force.figures)
    assert all(group.figures[0].leads and group.size <= 7 for group in force.groups)
    assert not base_only or all(0 in entry.sources for figure in force.figures for entry in figure.entries)


def test_seeds_give_different_forces_and_a_gang_outnumbers_troopers():
    gangs = [build_force(200, dice(seed), "gang") for seed in range(3)]
    assert len({str(force_data(gang)["groups"]) for gang in gangs}) == 3
    assert min(gang.size for gang in gangs) > build_force(200, dice(0), "troopers").size


def test_a_size_is_met_exactly():
    assert build_force(150, dice(1), size=8).size == 8


def test_too_small_a_budget_is_impossible_and_says_why(run):
    result = run("force build --points 6 -o force.yaml")
    assert result.code == 3 and "Green 3, Sub-Leader 3 and Knife 1" in result.err and not Path("force.yaml").exists()


def test_the_same_seed_writes_the_same_force_and_overwrites_nothing(run):
    assert [run("force build --points 90 --seed 4").code for _ in range(2)] == [0, 0]
    assert Path("force.yaml").read_bytes() == Path("force-2.yaml").read_bytes()
    assert run("force check force.yaml").code == 0


@pytest.mark.parametrize("options", ["--points -1", "--points 99 --style gnag", "--points 99 -o force.txt"])
def test_bad_options_exit_2(options, run):
    assert run(f"force build {options}").code == 2
