import json
from collections import Counter
from pathlib import Path

import pytest
from scenes import TABLES
from servers import TYPED, model, operation, typed

from battlespace.generator import check, load
from battlespace.generator.games.aetherium.turns import enter

ROUND_D3 = {(x, y) for x in (2, 3, 4) for y in (1, 2, 3)} - {(3, 2)}


@pytest.fixture
def file(run):
    path = Path("server.yaml")
    path.write_bytes(TYPED.read_bytes())
    return path


def test_each_side_enters_by_its_own_token():
    assert [enter(typed(), side, 1, "a").pylon.id for side in ("first", "second")] == ["p1", "p4"]


def test_a_program_enters_whole_or_not_at_all():
    server = typed(model("x", (2.5, 1.5), side="second"), top={"impassable": "E2-E3"})
    assert enter(server, "first", 5, "A").server.under("model") == ROUND_D3 - {(4, 1), (4, 2)}
    refused = enter(server, "first", 6, "A")
    assert (refused.models, refused.server) == ((), server)


def test_where_bare_squares_are_impassable_only_the_schema_has_room():
    entrance = enter(typed(rulings={"bare_squares": "impassable"}), "first", 3, "C")
    assert entrance.server.under("model") == {(7, 8), (8, 7), (8, 8)}
    assert {piece.on_top_of for piece in entrance.models} == {("S1",)}


def test_a_program_in_reserve_is_the_one_that_enters():
    pair = [model(key, tags=["program-1"]) for key in "ab"]
    assert [piece.id for piece in enter(typed(*pair, model("c")), "first", 2, "A").models] == ["a", "b"]
    assert [piece.id for piece in enter(typed(*pair, model("c")), "first", 3, "A").models] == [
        "c",
        "first-1",
        "first-2",
    ]


def test_the_roll_follows_the_die_and_the_seed():
    server = typed(rulings={"die": [*"AAAAABCD"]})
    rolls = [enter(server, "first", 9, seed=seed).symbol for seed in range(48)]
    assert set(rolls) == set(operation().symbols)
    assert 22 <= Counter(rolls)["A"] <= 38  # 30 are expected
    assert enter(server, "first", 9, seed=7).symbol == rolls[7]


def test_entries_add_up_in_one_file_and_its_comments_stay(run, file):
    for side, symbol in (("first", "A"), ("second", "D")):
        assert run(f"enter {file} --side {side} --models 4 --symbol {symbol} -o {file}").code == 0
    assert load(file).under("model") == ROUND_D3
    assert check(file).legal
    assert file.read_text().startswith(TYPED.read_text())

    full = file.read_bytes()
    result = run(f"enter {file} --side first --models 1 --symbol A -o {file}")
    assert (result.code, file.read_bytes()) == (0, full)
    assert "must stay off the server" in result.out


def test_the_input_is_left_alone(run, file):
    assert "Nothing was written" in run(f"enter {file} --side first --models 2").out
    told = json.loads(run(f"enter {file} --side first --models 2 --symbol B --json -o next.json").out)
    after = load("next.json")
    assert (told["entered"], told["pylon"], told["room"]) == (True, "p2", 8)
    assert told["models"] == {piece.id: after.where(piece) for piece in after.placed("model")}
    assert file.read_bytes() == TYPED.read_bytes()


@pytest.mark.parametrize(
    ("edit", "words", "code", "cause"),
    [
        (("", ""), "--side third --models 2", 2, "no side"),
        (("", ""), "--side first --models 0", 2, "--models"),
        (("", ""), "--side first --models 2 --symbol E", 2, 'no symbol "E"'),
        (("value: A, ", ""), "--side first --models 2 --symbol A", 2, "Turn them over"),
        (("at: [4, 12]", "at: [4.5, 12]"), "--side first --models 2", 1, "server.yaml:6"),
    ],
)
def test_nothing_is_written_when_it_fails(run, file, edit, words, code, cause):
    file.write_text(TYPED.read_text().replace(*edit))
    result = run(f"enter {file} {words} -o next.yaml")
    assert (result.code, cause in result.err, Path("next.yaml").exists()) == (code, True, False)


def test_a_table_of_another_game_is_refused(run):
    assert run("enter --side first --models 2", TABLES / "heist.yaml").code == 2
