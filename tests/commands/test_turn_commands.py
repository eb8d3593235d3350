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


def test_the_sheet_has_the_steps_the_ground_the_zones_and_blanks(run):
    run(f"{GENERATE} t.yaml")
    assert run("next t.yaml -o now.svg").code == 0
    sheet = Path("now.svg").read_text(encoding="utf-8")
    wanted = ("Set up in this order", "legal-ground", "if north", "if west", "write-in", "The attacker picks an edge.")
    assert [words for words in wanted if words not in sheet] == []
