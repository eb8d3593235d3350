"""Sheets for players who place their own models."""

import re
from dataclasses import replace

import pytest
import shapely
from scenes import model, scene, setup_of, token, typed
from svg_reading import Sheet


def zones_only(data):
    return Sheet(replace(setup_of(typed(data) if isinstance(data, str) else data), zones_only=True))


def models_named(sheet):
    return {piece.id for piece in sheet.setup.pieces if piece.kind == "model"} & set(re.findall(r"\w+", sheet.prose))


@pytest.mark.parametrize("name", ["heist", "frame-up", "cheap-to-shoot-firefight", "hostile-takeover", "from-on-high"])
def test_no_model_is_drawn_or_picked_as_reserve_or_carrier(name):
    sheet = zones_only(name)
    assert models_named(sheet) == set()
    assert sheet.clipped() == sheet.collisions() == []


def test_models_that_a_rule_holds_in_reserve_are_listed():
    sheet = zones_only("a-pirate-life-for-three")
    assert models_named(sheet) == {piece.id for piece in sheet.setup.pieces if "gonk" in piece.tags} != set()
    assert "All start in reserve" in zones_only("hot-zone").prose


def test_only_a_side_that_may_hold_reserves_is_offered_the_choice():
    assert zones_only("tick-tick-boom").prose.count("The player chooses") == 1
    assert "The player chooses" not in zones_only("turf-war").prose


@pytest.mark.parametrize(("pieces", "source"), [("model", "objective"), ("objective", "model")])
def test_the_distance_from_a_token_is_cut_out_whichever_keeps_from_which(pieces, source):
    away = {"pieces": {"kind": pieces}, "at_least": {"distance": 4, "from": {"kind": source}}}
    (zone,) = zones_only(scene(away, model("a1", (1, 1)), token("o1", (15, 11)))).zones()
    assert zone.distance(shapely.Point(15, 11)) == pytest.approx(4.5, abs=0.02)


@pytest.mark.parametrize("name", ["frame-up", "secret-stash", "pit-fight", "cheap-to-shoot-firefight"])
def test_a_distance_from_rivals_is_said_in_words(name):
    prose = zones_only(name).prose
    assert re.search(r"(YELLOW|GREEN) (from each|of a) rival", prose) and "Measure from other models" in prose
