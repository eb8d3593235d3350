"""A briefing asks the players for nothing that its map has already settled, and settles nothing too early."""

import re
from dataclasses import replace

import pytest
from scenes import TABLE_NAMES, broken, change, setup_of, typed
from turns import bare

from battlespace.constraints.views import project
from battlespace.generator import BadInput, generate
from battlespace.output import render_svg


def steps(setup):
    return " ".join(project(setup).steps)


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_finished_map_leaves_no_piece_to_alternate_and_no_edge_to_pick(name):
    for zones_only in (False, True):
        words = steps(replace(setup_of(typed(name)), zones_only=zones_only))
        asked = re.sub(r"To place your own instead: [^.]*", "", words)
        assert not any(asks in asked for asks in ("picks", "take turns to place", "take turns to add", "turns to lay"))


def test_the_steps_name_the_objectives_that_the_map_has_and_else_how_to_place_them():
    assert "The 5 objectives go where the map shows." in steps(setup_of(typed("recovery")))
    assert "take turns to place five objectives" in steps(bare("recovery"))
    assert "of the attacker's edge" in steps(bare("recovery"))


def test_on_a_zones_only_map_the_objectives_come_first_and_models_keep_from_them():
    words = steps(replace(setup_of(typed("data-sweep")), zones_only=True))
    assert words.index("where the map shows") < words.index("from each model") < words.index("The attacker deploys")


def test_the_head_is_named_only_after_the_markers_are_hidden():
    quick = {"seed": 1, "effort": 0, "kit": "none", "models": 1}
    blank = generate("whats-in-the-box", secrets="blank", **quick)
    assert "head" not in blank.choices and "says aloud" in steps(blank)
    assert "The Head: 2, 4, 6, 8 or 10." in render_svg(blank)
    assert "head" in generate("whats-in-the-box", **quick).choices
    with pytest.raises(BadInput, match="after a secret"):
        generate("whats-in-the-box", secrets="blank", choices={"head": 6}, **quick)


def test_where_only_some_markers_have_values_one_must_be_the_head():
    # The Head is 6, which is o3's.
    assert broken(typed("whats-in-the-box", change("o1", value=None))) == set()
    assert broken(typed("whats-in-the-box", change("o3", value=None))) == {"head"}
    assert broken(typed("whats-in-the-box", *(change(f"o{n}", value=None) for n in range(1, 6)))) == set()
