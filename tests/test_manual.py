import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from scenes import COMBAT_ZONE

from battlespace.constraints.registry import KINDS
from battlespace.generator import check, generate
from battlespace.scenarios.catalogue import load_game

ROOT = Path(__file__).parent.parent
PAGES = ["README.md", *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


def commands_and_files(name):
    """In the page's order: each `battlespace` line of a sh block, and each block that names its file."""
    for language, named, text in re.findall(r"```(\w+) ?(\S*)\n(.*?)```", page(name), re.DOTALL):
        if file := named or "".join(re.findall(r"\A# (\S+\.yaml)\b", text)):
            yield file, text
        elif language == "sh":
            yield from ((None, line) for line in text.splitlines() if line.startswith("battlespace "))


@pytest.mark.parametrize("name", [name for name in PAGES if any(not file for file, _ in commands_and_files(name))])
def test_the_commands_work_as_written(name, run, monkeypatch):
    ended = SimpleNamespace(effective_port=0, run=lambda: None)  # `edit` would serve for ever
    monkeypatch.setattr("battlespace.generator.editor.server.server_for", lambda *_: ended)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    for file, text in commands_and_files(name):
        if file:
            Path(file).write_text(text, encoding="utf-8")
            continue
        words = shlex.split(text, comments=True)[1:]
        quick = {"--seed": "1", "--effort": "0"} if words[0] == "generate" else {}
        result = run("", *words, *(word for pair in quick.items() if pair[0] not in words for word in pair))
        assert result.code == 0, (text, result)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(name)):
        path = (ROOT / name).parent / target if target else ROOT / name
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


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


@pytest.mark.parametrize(("name", "words"), [("docs/scenarios.md", COMBAT_ZONE), ("docs/scenario-files.md", KINDS)])
def test_the_manual_names_every_scenario_and_kind_of_rule(name, words):
    assert [word for word in words if f"`{word}`" not in page(name)] == []


def test_the_command_that_the_manual_names_prints_every_measure(run):
    assert "`battlespace scenario heist`" in page("docs/scenarios.md")
    assert set(re.findall(r"# ([\w-]+): ", run("scenario heist").out)) >= set(load_game("combat-zone").measures)
