"""`generate --players-place`, `next` and `place`, as a player types them."""

import json
from pathlib import Path

from battlespace.generator import check, load

GENERATE = "generate recovery --players-place --kit none --models 1 --effort 0 --seed 1 -o"


def test_a_table_is_set_up_step_by_step_in_its_file(run):
    file = "t.csv"
    assert "First: The attacker places objective 1 of 5" in run(f"{GENERATE} {file}").out
    start = load(file)
    assert [piece.kind for piece in start.pieces if piece.at] == ["container"] and not start.choices
    assert "Legal so far" in run(f"check {file}").out
    assert json.loads(run(f"next {file} --json").out)["kind"] == "objective"

    assert "Next: The defender places objective 2" in run(f"place {file} --at 15,4").out
    saved, refused = Path(file).read_bytes(), run(f"place {file} --at 16,4")
    assert (refused.code, Path(file).read_bytes()) == (1, saved) and "nearest legal spot" in refused.err
    assert run(f"place {file} --undo").code == 0 and load(file) == start

    assert run(f"place {file} --auto --all").out.endswith("Setup is complete. The attacker has Control first.\n")
    assert check(file).violations == () and run(f"place {file} --auto").code == 1


def test_a_negative_seed_is_refused(run):
    run(f"{GENERATE} t.yaml")
    result = run("place t.yaml --auto --seed -1")
    assert result.code == 2 and "--seed" in result.err


def test_the_sheet_has_the_steps_the_ground_the_zones_and_blanks(run):
    run(f"{GENERATE} t.yaml")
    assert run("next t.yaml -o now.svg").code == 0
    sheet = Path("now.svg").read_text(encoding="utf-8")
    wanted = ("Set up in this order", "legal-ground", "if north", "if west", "write-in", "The attacker picks an edge.")
    assert [words for words in wanted if words not in sheet] == []


def at_the_mule(run):
    run("generate the-mule --players-place --kit none --models 3 --effort 0 --seed 1 -o t.yaml")
    while json.loads(run("next t.yaml --json").out).get("choice") != "mule":
        assert run("place t.yaml --auto").code == 0


def test_a_secret_is_asked_for_and_never_shown(run, monkeypatch):
    at_the_mule(run)
    assert "--choose mule (which asks for it unseen)" in run("next t.yaml").out
    assert run("place t.yaml --choose mule").code == 2  # nobody is there to ask
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda words, hide_input=False: "d2" if hide_input else "")
    result = run("place t.yaml --choose mule")
    assert (result.code, load("t.yaml").secrets["mule"].value) == (0, "d2")
    assert "d2" not in result.out + result.err


def test_players_who_set_up_in_turn_are_not_told_a_secret_by_check_or_render(run):
    at_the_mule(run)
    run("place t.yaml --choose mule=d2")
    run("place t.yaml --auto --all")
    Path("t.yaml").write_text(Path("t.yaml").read_text().replace("value: d2", "value: d3"))  # a Gonk
    for result in (run("check t.yaml"), run("render t.yaml -o t.svg")):
        assert result.code == 1 and "A rule about a secret" in result.out + result.err
        assert "d3" not in result.out + result.err
    assert "d3" in run("check t.yaml --view defender").out
