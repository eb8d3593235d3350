import json
import re
from pathlib import Path

import pytest
from scenes import TABLES, change, model, scene, typed

from battlespace.generator import check, load

HEIST = (TABLES / "heist.yaml").read_text()
STRAYED = HEIST.replace("at: [1.5, 25]}", "at: [7, 25]}  # Jo's")
SHORT = re.sub(r".*id: t1.*\n", "", HEIST)


@pytest.fixture
def files(run):
    for name, text in {"good": HEIST, "bad": STRAYED, "short": SHORT, "junk": "pieces: ["}.items():
        Path(f"{name}.yaml").write_bytes(text.encode())


pytestmark = pytest.mark.usefixtures("files")


def test_fix_says_the_move_and_changes_one_number(run):
    result = run("fix bad.yaml -o out.yaml")
    # The base may reach 3, so its centre 2.47: 4.53 west, and the next eighth is 4 5/8.
    assert result.code == 0
    assert "bad.yaml:16  Move a1 4⅝ in west. It then stands at W 2 3/8, N 5, centre." in result.out
    assert Path("out.yaml").read_text() == STRAYED.replace("[7, 25]", "[2.375, 25]")
    assert Path("bad.yaml").read_text() == STRAYED


def test_fix_prints_json_and_may_write_over_its_input(run):
    answer = json.loads(run("fix bad.yaml -o bad.yaml --json").out)
    assert answer["legal"] and check("bad.yaml").legal
    assert [(m["piece"], m["east"], m["north"], m["turn"], m["at"]) for m in answer["moves"]] == [
        ("a1", -4.625, 0, 0, [2.375, 25])
    ]


def test_a_legal_table_is_written_unchanged_in_each_format(run):
    assert run("fix good.yaml -o a.yml -o a.json -o a.csv -o a.svg").code == 0
    assert Path("a.yml").read_bytes() == HEIST.encode()
    assert load("a.json").pieces == load("a.csv").pieces
    assert [piece.at for piece in load("a.json").pieces] == [piece.at for piece in load("good.yaml").pieces]
    assert "<svg" in Path("a.svg").read_text()


@pytest.mark.parametrize(
    ("words", "rule"), [("short.yaml", "terminals"), ("bad.yaml --keep terrain,terminals,models", "attacker-deploys")]
)
def test_what_moving_cannot_mend_is_exit_1_and_nothing_is_written(run, words, rule):
    result = run(f"fix {words} -o out.yaml")
    assert (result.code, f"[{rule}]" in result.out, Path("out.yaml").exists()) == (1, True, False)


def test_a_piece_typed_by_tape_gets_a_true_place(run):
    Path("tape.yaml").write_text(STRAYED.replace("at: [7, 25]", 'tape: "W 7, N 5"'))
    assert run("fix tape.yaml -o out.yaml").code == 0
    assert Path("out.yaml").read_text() == STRAYED.replace("[7, 25]", "[2.375, 25]")


def test_fixing_a_spreadsheet_in_place_changes_one_cell(run):
    rows = "Club night\nscenario;quarter-mile\nid;kind;side;x;y;notes\nd1;model;defender;6,5;14;Jo's\n"
    Path("club.csv").write_text(rows := rows + "a1;model;attacker;24;2;\n")
    assert run("fix club.csv -o club.csv").code == 0
    assert Path("club.csv").read_text() == rows.replace("6,5", "2,3750")  # 2,375 could be thousands


def test_options_supply_the_scenario_and_the_board(run):
    Path("bare.yaml").write_text(re.sub(r"(scenario|board): .*\n", "", STRAYED))
    assert run("check bare.yaml --scenario heist --board 44x30").code == 1
    assert run("fix bare.yaml --scenario heist --board 44x30 -o out.yaml").code == 0
    assert check("out.yaml").legal and "at: [2.375, 25]}  # Jo's" in Path("out.yaml").read_text()


def test_partial_forgives_a_missing_piece(run):
    result = run("check short.yaml --partial")
    assert (run("check short.yaml").code, result.code, "Legal so far" in result.out) == (1, 0, True)


def test_several_files_give_the_worst_exit_code_and_a_bad_one_stops_nothing(run):
    assert run("check bad.yaml good.yaml").code == 1
    result = run("check junk.yaml good.yaml bad.yaml")
    assert (result.code, result.err.startswith("junk.yaml")) == (2, True)
    assert result.out.endswith("3 files: 1 legal, 1 not legal and 1 could not be checked.\n")
    answers = json.loads(run("check junk.yaml good.yaml --json").out)
    assert [(a["file"], a.get("legal"), "error" in a) for a in answers] == [
        ("junk.yaml", None, True),
        ("good.yaml", True, False),
    ]


def test_a_marked_map_is_of_one_table(run):
    assert run("check good.yaml bad.yaml -o marked.svg").code == 2


def test_a_marked_map_draws_the_distance_to_scale(run):
    assert run("check bad.yaml -o marked.svg").code == 1
    svg = Path("marked.svg").read_text()

    def xs(role):
        path = re.search(rf'class="{role}" d="([^"]+)"', svg)[1]
        return [float(x) for x in re.findall(r"([\d.]+),", path)]

    west, inch = min(xs("board")), (max(xs("board")) - min(xs("board"))) / 44
    # The base reaches from the west edge to 7.53, and may reach 3.
    assert [min(xs("measured")), max(xs("measured")), xs("limit")[0]] == pytest.approx(
        [west, west + 7.53 * inch, west + 3 * inch], abs=0.05
    )
    assert ">1: 7.53 in, max 3 in<" in svg and 'class="move"' in svg


def test_a_marked_map_shows_a_secret_only_to_those_who_know_it(run):
    Path("box.json").write_text(json.dumps(typed("whats-in-the-box", change("o1", value=777))))
    for view in ("public", "headhunter", "defender", "referee"):
        assert run(f"check box.json -o marked.svg --view {view}").code == 1
        svg = Path("marked.svg").read_text()
        assert ("777" in svg, "Not legal" in svg) == (view in ("defender", "referee"), True)


def test_a_long_list_is_cut_short_and_says_so(run):
    crowd = [model(f"a{x}-{y}", (4 * x, 3 * y)) for x in range(1, 8) for y in range(1, 7)]
    Path("crowd.json").write_text(json.dumps(scene({"pieces": {"kind": "model"}, "starts": "in-reserve"}, *crowd)))
    assert run("check crowd.json -o marked.svg").code == 1
    svg = Path("marked.svg").read_text()
    (more,) = re.findall(r"And (\d+) more", svg)
    assert 0 < int(more) == 42 - len(re.findall(r">a\d-\d is on the table", svg)) < 42
