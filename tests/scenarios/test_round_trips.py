import json

import pytest
from scenes import TABLES

from battlespace.generator import BadInput, check, generate, load, save

QUICK = {"seed": 1, "effort": 0, "kit": "none", "models": 2}
RECOVERY = (TABLES / "recovery.yaml").read_text()


@pytest.fixture
def typed(tmp_path):
    def loading(text, encoding="utf-8"):
        (tmp_path / "typed.yaml").write_bytes(text.encode(encoding))
        return load(tmp_path / "typed.yaml")

    return loading


@pytest.fixture(params=[".yaml", ".json"])
def reloaded(request, tmp_path):
    def reloading(setup):
        save(setup, path := tmp_path / f"saved{request.param}")
        return load(path)

    return reloading


def one_piece(keys):
    return f"scenario: recovery\npieces:\n  - {{kind: building, at: [5, 5], {keys}}}\n"


@pytest.mark.parametrize("text", ["1", "007", "1.10", "+1", "no", "true", "True", "2024-01-01", "é<&", "a#b"])
def test_an_unquoted_id_or_name_stays_as_typed(typed, reloaded, text):
    piece = reloaded(typed(one_piece(f"id: {text}, name: {text}"))).pieces[0]
    assert (piece.id, piece.name) == (text, text)


@pytest.mark.parametrize("text", ["? a", "nUll", "a: b", "a #b", "=", "<<", "'", "😀"])
def test_quoted_text_survives_saving(typed, reloaded, text):
    setup = reloaded(typed(f"{one_piece(f'id: {json.dumps(text)}')}notes: {json.dumps(text)}"))
    assert (setup.pieces[0].id, setup.notes) == (text, (text,))


@pytest.mark.parametrize(("text", "angle"), [("90°", 90), ('"90"', 90), ("045", 45), ("0.00001", 0.00001)])
def test_spellings_of_an_angle(typed, reloaded, text, angle):
    assert reloaded(typed(one_piece(f"id: b1, angle: {text}"))).pieces[0].angle == angle


def test_tags_without_brackets_are_split_at_commas(typed):
    text = "scenario: recovery\npieces:\n- id: a1\n  kind: model\n  side: attacker\n  reserve: true\n"
    assert typed(f"{text}  tags: leader, netrunner").pieces[0].tags == ("leader", "netrunner")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(typed, encoding):
    text = one_piece("id: café")
    assert typed(text.replace("\n", "\r\n"), encoding) == typed(text)


def test_centimetres_stay_centimetres(typed, reloaded):
    setup = typed(one_piece("id: b1, size: [15, 10]") + "units: Centimetres\nboard: [76, 56]\nmeasures: {red: 8}")
    assert setup.units == "cm"
    assert reloaded(setup) == setup


def test_a_generated_table_is_made_again_from_its_file(tmp_path, reloaded):
    kit = tmp_path / "kit.yaml"
    kit.write_text("units: cm\npieces: [{kind: building, diameter: 9}, {kind: barrier, outline: [[0,0],[9,0],[0,4]]}]")
    asked = {"kit": kit, "board": "77x57cm", "measures": {"yellow": "17cm"}, "choices": {"mule": "D1"}}
    setup = generate("the-mule", **QUICK | asked)
    kit.unlink()
    read = reloaded(setup)
    assert read == setup == generate(read.scenario.id, seed=read.seed, **read.options)


def test_a_table_of_a_users_scenario_stands_without_its_file(tmp_path, reloaded):
    (own := tmp_path / "own.yaml").write_text("id: heist\nname: 1.10\nroles: [red, blue]\ncontrol: red\n")
    setup = generate(own, **QUICK)
    own.unlink()
    read = reloaded(setup)
    assert read.scenario.name == "1.10"
    assert read == setup == generate(read.scenario, seed=read.seed, **read.options)


def test_a_secret_may_name_a_piece_whose_id_looks_like_a_number(typed, reloaded):
    source = typed("scenario: the-mule\npieces: [{id: 007, kind: model, side: defender, at: [29.4685, 11]}]")
    setup = reloaded(generate("the-mule", **QUICK, source=source, keep="007", choices={"mule": "007"}))
    assert setup.secrets["mule"].value == "007"
    assert check(setup).legal


@pytest.mark.parametrize("name", ["a, b", "-1"])
def test_any_id_can_be_kept(typed, name):
    source = typed(RECOVERY.replace("id: c1", f'id: "{name}"'))
    assert generate("turf-war", **QUICK, source=source, keep=name).options["keep"] == [name]


def test_saving_to_no_file_is_refused(typed):
    with pytest.raises(BadInput, match="Name a file"):
        save(typed(RECOVERY))
