"""The schemas take what the readers take, and mark the usual slips."""

import inspect
import json
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from scenes import ROOT

from battlespace.constraints.registry import KINDS
from battlespace.generator import generate, load
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.json_schema import FILE_KINDS, json_schema
from battlespace.scenarios.registry import recorded_options
from battlespace.scenarios.setups.file import setup_data

# The keys that tell a whole file of each kind. The first that fits is taken.
SIGNS = {
    "setup": {"scenario", "pieces"},
    "scenario": {"id", "roles"},
    "game": {"id", "kinds"},
    "site": {"rooms"},
    "kit": {"pieces"},
    "event": {"tables", "rounds"},
    "team": {"name", "models"},
    "force": {"groups", "budget"},
}
OWN = "id: a, name: A, roles: [red, blue], control: red"


@cache
def validator(kind):
    return Draft7Validator(json_schema(kind))


def data_of(text):
    return parse_document(text, "sample").data


@cache
def whole_files():
    paths = [*ROOT.glob("scenarios/data/*/scenarios/*.yaml"), *ROOT.glob("scenarios/data/*/kits/*.yaml")]
    paths += ROOT.glob("tests/**/*.yaml")
    texts = [path.read_text(encoding="utf-8") for path in paths]
    for page in ROOT.glob("docs/*.md"):
        texts += re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    datas = [data for data in map(data_of, texts) if isinstance(data, dict)]
    return [(next((kind for kind in SIGNS if SIGNS[kind] <= data.keys()), None), data) for data in datas]


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_every_file_of_the_project_fits_its_schema(kind):
    files = [data for its_kind, data in whole_files() if its_kind == kind]
    assert files
    for data in files:
        validator(kind).validate(data)


def test_a_generated_table_fits():
    validator("setup").validate(setup_data(generate("the-mule", seed=1, effort=0, kit="none", models=2)))


def test_short_forms_and_other_spellings_fit_and_are_read(tmp_path):
    piece = {"id": 1, "kind": "Building", "size": "6 x 4", "tags": "tall", "at": ["6 1/4", '7½"'], "angle": "90°"}
    taped = {"id": "o", "kind": "objective", "tape": "W 1 S 2", "on_top_of": 1}
    data = {"$schema": "setup.json", "scenario": "Tick, Tick, Boom", "board": "76x56cm", "pieces": [piece, taped]}
    validator("setup").validate(data)
    (tmp_path / "t.json").write_text(json.dumps(data))
    assert load(tmp_path / "t.json").pieces[0].at == (6.25, 7.5)


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("setup", "pieces: []"),
        ("setup", "scenario: hiest, pieces: []"),
        ("setup", "scenario: heist, bord: 30x22, pieces: []"),
        ("setup", "scenario: heist, options: {efort: 1}, pieces: []"),
        *[
            ("setup", f"scenario: heist, pieces: [{{id: a, {keys}}}]")
            for keys in (
                *("kind: contaner", "kind: pylon", "kind: model, at: [1]", "kind: model, at: [1, far]"),
                *("kind: model, diameter: -1", "kind: model, tape: {wets: 1}", "kind: model, skills: {luck: 1}"),
            )
        ],
        ("scenario", "id: a, name: A, roles: [red], control: red"),
        ("scenario", f"{OWN}, rules: [{{id: r}}]"),
        ("scenario", f"{OWN}, rules: [{{id: r, on_table: true, supported: true}}]"),
        ("scenario", f"{OWN}, rules: [{{id: r, within: {{distance: 3, of: {{opposit: edge}}}}}}]"),
        ("scenario", f"{OWN}, rules: [{{id: r, on_table: true, severity: fatal}}]"),
        ("kit", "pieces: [{kind: model}]"),
        ("kit", "pieces: [{kind: barrier, count: 10001}]"),
        ("team", "models: [{name: A, rank: boss, eb: 5}]"),
        ("event", "tables: 0, rounds: [heist]"),
        ("event", "tables: 2, rounds: [heist], maps: each"),
        ("site", "rooms: [{id: hall, outline: square}]"),
        ("force", "groups: [{figures: [{gear: [Knife]}]}]"),
    ],
)
def test_a_slip_does_not_fit(kind, keys):
    assert not validator(kind).is_valid(data_of(f"{{{keys}}}"))


def test_the_scenario_of_those_slips_is_sound_and_every_rule_is_offered():
    validator("scenario").validate(data_of(f"{{{OWN}, rules: [{{id: r, on_table: true}}]}}"))
    assert KINDS.keys() <= validator("scenario").schema["definitions"]["combat-zone.Rule"]["properties"].keys()


def test_the_command_writes_a_sound_schema(run):
    assert run("schema Kit -o kit.json").code == 0
    Draft7Validator.check_schema(schema := json.loads(Path("kit.json").read_text(encoding="utf-8")))
    assert json.loads(run("schema kit").out) == schema
    assert 'Did you mean "setup"?' in run("schema setups").err


def test_a_table_may_record_just_the_options_of_generate():
    assert set(recorded_options()) == inspect.signature(generate).parameters.keys() - {"scenario", "seed", "source"}
