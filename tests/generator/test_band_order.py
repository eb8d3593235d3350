"""A game's bands grow in order, wherever their lengths come from."""

from pathlib import Path

import pytest

from battlespace.generator import BadInput
from battlespace.generator.api import table_request
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.game_file import own_game

FAULT = "RED (35 in) must be shorter than YELLOW (7½ in)"


def test_a_band_just_short_of_the_next_is_taken_and_an_equal_one_is_not():
    assert table_request("turf-war", measures={"yellow": 11.9}).measures["yellow"] == 11.9
    with pytest.raises(BadInput, match=r"YELLOW \(12 in\) must be shorter than GREEN \(12 in\)"):
        table_request("turf-war", measures={"yellow": 12})


def test_flags_a_kit_and_an_event_are_refused(run):
    assert f"--set: {FAULT}" in run("generate turf-war --set red=35 --set yellow=7.5").err
    Path("kit.csv").write_text("red,35\nyellow,7.5\nkind,count\ncontainer,2")
    assert f"--kit: {FAULT}" in run("generate turf-war --kit kit.csv").err
    Path("open.yaml").write_text("tables: 1\nrounds: [turf-war]\nmeasures: {red: 35, yellow: 7.5}")
    result = run("event open.yaml -o pack")
    assert result.code == 2 and FAULT in result.err


def test_bands_are_judged_once_a_kits_and_the_flags_are_put_together():
    kit = {"measures": {"yellow": 10}, "pieces": []}
    assert table_request("turf-war", kit=kit, measures={"red": 8}).measures["red"] == 8


def test_a_stored_table_opens_with_a_note_but_makes_no_other(run):
    Path("t.yaml").write_text("scenario: turf-war\nmeasures: {red: 35, yellow: 7.5}\npieces: []")
    opened = run("check t.yaml --partial")
    assert opened.code != 2 and f"t.yaml  note  {FAULT}" in opened.err
    assert run("generate turf-war --from t.yaml").code == 2


@pytest.mark.parametrize(("bands", "cause"), [("far, near", "Far .* shorter than Near"), ("near, fra", "no measure")])
def test_an_own_game_has_its_own_bands(bands, cause):
    text = "id: mine\nname: Mine\nmeasures: {near: 4, far: 9}\nbands: "
    assert own_game(parse_document(f"{text}[near, far]", "g.yaml")).find_band_fault({"near": 9})
    with pytest.raises(BadInput, match=f"g.yaml:4 .*{cause}"):
        own_game(parse_document(f"{text}[{bands}]", "g.yaml"))
