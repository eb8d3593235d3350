import textwrap
from pathlib import Path

import pytest

from battlespace.generator.cli import main
from battlespace.scenarios.catalogue import built_in, built_in_document
from battlespace.scenarios.scenario_file import own_scenario

TABLE = "scenario: the-mule\npieces:\n  - {id: c1, kind: container, at: [5, 5]}\n"
KIT = "name: Shelf\npieces:\n"
OWN = "id: duel\nname: Duel\nroles: [red, blue]\ncontrol: red\n"


def with_piece(keys):
    return f"{TABLE}  - {{id: o1, {keys}}}\n"


def with_step(keys):
    return f"{OWN}setup: [{{{keys}}}]\n"


@pytest.fixture
def refusal(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def refusing(command, text, name="f.yaml"):
        Path(name).write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as ending:
            main([*command.split(), name])
        assert ending.value.code == 2
        assert [path.name for path in Path().iterdir()] == [name]
        return capsys.readouterr().err

    return refusing


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("just words", 1, "does not look like a table"),
        (OWN, 1, "this is a scenario"),
        (TABLE.replace("scenario", "senario"), 1, 'Did you mean "scenario"?'),
        (TABLE.replace("the-mule", "mule"), 1, 'Did you mean "the-mule"?'),
        (TABLE.replace("the-mule", "own.yaml"), 1, "cannot name a file"),
        (TABLE.replace("  -", "\t-"), 3, "not tabs"),
        (TABLE + "format: 2", 4, "upgrade"),
        (TABLE + 'format: "2"', 4, "upgrade"),
        (TABLE + "units: feet", 4, "in, cm"),
        (TABLE + "board: [30, 0]", 4, "positive"),
        (TABLE + "measures: {corner_leg: 4, corner-leg: 5}", 4, "given twice"),
        (TABLE + "secrets: {mule: d1}", 4, "{value: d1}"),
        (TABLE + "notes: Round 1: dawn", 4, "in quotes"),
        (TABLE + "---\nscenario: heist", 4, "one document"),
        (TABLE + "  - {id: c1, kind: container, at: [9, 9]}", 4, "used twice"),
        (with_piece("kind: contaner, at: [1, 1]"), 4, 'Did you mean "container"?'),
        (with_piece("kind: objective"), 4, "is nowhere"),
        (with_piece("kind: objective, at: [1, 1"), 4, "not valid YAML"),
        (with_piece("kind: objective, at: 10, 11"), 4, "square brackets"),
        (with_piece("kind: objective, at: [1, 1], diameter: 2,5"), 4, "a point in a decimal"),
        (with_piece("kind: objective, at: [.nan, 1]"), 4, "finite"),
        (with_piece("kind: objective, at: [1, 1], angle: nan"), 4, "angle"),
        (with_piece("kind: objective, at: [1, 1], angle: true"), 4, "degrees"),
        (with_piece("kind: objective, at: [1, 1], on_top_of: C1"), 4, 'Did you mean "c1"?'),
        (with_piece("kind: objective, at: [1, 1], on_top_of: o1"), 4, "itself"),
        (with_piece('kind: objective, at: [1, 1], name: "\\e[31m"'), 4, "control characters"),
        (with_piece("kind: model, at: [1, 1]"), 4, "no side"),
    ],
)
def test_a_bad_table(refusal, text, line, cause):
    message = refusal("check", text)
    assert message.startswith(f"f.yaml:{line}  ")
    assert cause in message


def test_an_event_with_a_round_of_another_game(refusal):
    message = refusal("event -o pack", "tables: 2\nrounds:\n  - heist\n  - cqb-raid\n")
    assert message.startswith("f.yaml:4  this scenario is for")


def test_bad_json(refusal):
    assert refusal("check", '{\n"scenario": "heist"\n"pieces": []}', "f.json").startswith("f.json:3  this is not valid")


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("{\\rtf1 scenario}", "plain text"), ("a\0\0\0\0", "plain text")]
)
def test_a_file_with_no_lines_to_read(refusal, text, cause):
    assert cause in refusal("check", text)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (TABLE, 1, "not a kit"),
        (KIT + "  - {kind: bilding}", 3, 'Did you mean "building"?'),
        (KIT + "  - {kind: building, count: -1}", 3, "count: it must be 0 or more"),
        (KIT + "  - {kind: corner, diameter: 3}", 3, "legs"),
        (KIT + "  - {kind: building, outline: [[0, 0], [2, 2], [2, 0], [0, 2]]}", 3, "no sides that cross"),
    ],
)
def test_a_bad_kit(refusal, text, line, cause):
    message = refusal("generate turf-war --kit", text)
    assert message.startswith(f"f.yaml:{line}  ")
    assert cause in message


@pytest.mark.parametrize("embedded", [False, True])
@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (OWN.replace("red, blue", "red"), 3, "at least 2"),
        (OWN.replace("blue", '"\'"'), 3, "must not be empty"),
        (OWN + "rules: [{id: a, witin: {distance: 3, of: centre}}]", 5, 'Did you mean "within"?'),
        (OWN + "measures: {corner-thickness: 9}", 5, "longer than the wall"),
        (OWN + "choices: {e: {among: edges, secret: true, usually: up}}", 5, "usually must be"),
        (OWN + f"choices: {{{', '.join(f'e{n}: {{among: edges}}' for n in range(9))}}}", 5, "Leave some out"),
        (with_step("kind: container, fill: centre"), 5, "a half, a quarter or a midline"),
        (with_step("kind: barrier, fill: rivals"), 5, "a half, a quarter or a midline"),
        (with_step("kind: water, fill: midlines"), 5, "not a line"),
        (with_step("kind: objective, fill: midlines"), 5, "only terrain"),
        (with_step("kind: corner, fill: quarters"), 5, "two walls"),
        (with_step("team: red, fill: midlines"), 5, "only a step with a kind"),
        (with_step("kind: objective, reserve: true, carried_by: {kind: model}"), 5, "only one of"),
        (with_step("kind: barrier, fill: a") + "places: {a: b, b: a}", 5, "defined by itself"),
        (
            with_step("kind: barrier, group: g") + "small_board: {under: 40x30, groups: {g: {called: g, among: {}}}}",
            5,
            "every board",
        ),
    ],
)
def test_a_bad_scenario(refusal, text, line, cause, embedded):
    table = f"pieces: []\nscenario:\n{textwrap.indent(text, '  ')}"
    message = refusal("check", table) if embedded else refusal("generate", text)
    assert message.startswith(f"f.yaml:{line + 2 * embedded}  ")
    assert cause in message


@pytest.mark.parametrize("name", built_in("scenarios"))
def test_a_copy_of_a_built_in_scenario_passes_as_a_users_own(name):
    assert own_scenario(built_in_document("scenarios", name)).id == name
