"""What holds for any step. benchmarks/setting_up.py --random runs the same on generated tables and many seeds."""

import numpy as np
import pytest
import shapely
from turns import bare, before, point_in, random_walk

from battlespace.generator import IllegalStep, check, next_step, place
from battlespace.generator.turns import place as placing
from battlespace.generator.turns.play import PlayOut

SLACK = 0.1  # a little over the 1/16 in that a tape is forgiven


@pytest.mark.parametrize("name", ["frame-up", "hot-zone", "pit-fight", "rgb-wtf"])
def test_random_legal_steps_end_legal_or_were_warned_of(name):
    end, warnings = random_walk(bare(name), np.random.default_rng(1))
    if next_step(end).done:
        assert check(end).legal
    else:
        assert any("no room" in warning for warning in warnings)


@pytest.mark.parametrize(
    ("name", "role", "kind"),
    [
        ("recovery", "defender", "objective"),
        ("recovery", "defender", "model"),
        ("data-sweep", "defender", "objective"),
        ("heist", "defender", "model"),
        ("hostile-takeover", "attacker", "model"),
        ("secret-stash-small", "attacker", "corner"),
        ("tick-tick-boom", "arsonist", "container"),
        ("rgb-wtf", "contender", "container"),
    ],
)
def test_the_shaded_region_is_where_a_piece_is_accepted(name, role, kind, monkeypatch):
    setup, rng = before(name, role, kind), np.random.default_rng(2)
    monkeypatch.setattr(placing, "play_out", lambda *_, **__: PlayOut())  # looking ahead only adds warnings
    region = next_step(setup).region
    for _ in range(2):
        assert place(setup, at=point_in(region, rng)).setup != setup
    near = region.buffer(1).difference(region.buffer(SLACK))
    for outside in (near, setup.board.outline.difference(region.buffer(SLACK))):
        with pytest.raises(IllegalStep) as refusal:
            place(setup, at=point_in(outside, rng))
        assert region.distance(shapely.Point(refusal.value.nearest)) < 0.002
