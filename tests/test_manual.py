import re
import shlex
from pathlib import Path

import pytest
from scenes import COMBAT_ZONE

from battlespace.constraints.rules import KINDS
from battlespace.generator import check, generate
from battlespace.generator.cli import main
from battlespace.scenarios.catalogue import load_game

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize("name", ["README.md", "docs/commands.md"])
def test_the_commands_work_as_written(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [line for block in blocks(name, "sh") for line in block.splitlines() if line.startswith("battlespace ")]
    assert lines
    for line in lines:
        words = shlex.split(line, comments=True)[1:]
        with pytest.raises(SystemExit) as ended:
            main(words + ["--seed", "1"] * (words[0] == "generate" and "--seed" not in words))
        assert ended.value.code == 0, line


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(blocks("docs/commands.md", "python")[0], {})
    assert (tmp_path / "table.svg").exists()


def test_the_example_files_work(tmp_path):
    table, kit, scenario = (tmp_path / f"{name}.yaml" for name in ("table", "kit", "scenario"))
    texts = blocks("docs/files.md", "yaml") + blocks("docs/scenario-files.md", "yaml")
    for path, text in zip((table, kit, scenario), texts, strict=True):
        path.write_text(text, encoding="utf-8")
    assert check(table).violations == ()
    assert check(generate(scenario, seed=1, kit=kit, effort=0), tolerance=0).violations == ()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("docs/scenarios.md", COMBAT_ZONE),
        ("docs/scenarios.md", list(load_game("combat-zone").measures)),
        ("docs/scenario-files.md", list(KINDS)),
    ],
)
def test_the_manual_names_every_scenario_measure_and_kind_of_rule(name, words):
    assert [word for word in words if f"`{word}`" not in page(name)] == []
