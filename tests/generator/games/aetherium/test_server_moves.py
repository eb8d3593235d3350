from dataclasses import replace
from pathlib import Path

import pytest
from scenes import setup_of
from servers import TYPED, broken, model, typed

from battlespace.generator import check, fix
from battlespace.generator.games.aetherium.editing import ServerEditing
from battlespace.output.terminal.moves import steps_between
from battlespace.scenarios.setups.file import setup_data

OVERLAP = {"S2": {"at": [14, 6]}, "p4": {"at": [14.5, 6.5]}}  # S2 and L2 share N6


def moves(before, **options):
    after = fix(before, **options)
    assert broken(after) == []
    return {piece.id: piece.at for piece in after.pieces if piece.at != before.by_id[piece.id].at}


def test_a_legal_server_is_left_alone():
    assert fix(server := typed()) == server


@pytest.mark.parametrize(
    ("added", "changes", "wanted"),
    [
        ([], {"L1": {"at": [4.25, 12]}}, {"L1": (4, 12)}),
        ([], {"p3": {"at": [11.5, 7.5]}}, {"p3": (8.5, 7.5)}),
        ([], {"n1": {"at": [5.5, 3.5], "on_top_of": "M1"}}, {"n1": (5.5, 10.5)}),
        ([], {"n1": {"on_top_of": None}}, {}),
        ([], {"S2": {"at": [17, 9]}}, {"S2": (15, 9)}),
        ([model("a", (0.5, 0.5))], {"top": {"impassable": "A1-B3"}}, {"a": (2.5, 0.5)}),
        ([model("a", (0.5, 3.5))], {"rulings": {"bare_squares": "impassable"}}, {"a": (2.5, 3.5)}),
    ],
)
def test_the_fewest_pieces_move_the_least(added, changes, wanted):
    found = moves(typed(*added, **changes))
    assert found == wanted


def test_a_move_names_the_square_that_the_sheet_shows():
    before = typed(p3={"at": [11.5, 7.5]})
    assert steps_between(before, fix(before))[0].message.endswith("It then stands on I8, at [8.5, 7.5].")


@pytest.mark.parametrize("at", [(3.5, 2.5), (3.5, 11.5)])
def test_a_model_steps_off_a_pylon_or_node_which_stays(at):
    assert set(moves(typed(model("a", at)))) == {"a"}


def test_a_locked_piece_stays():
    assert moves(typed(**OVERLAP), keep="L2") in ({"S2": (14, 7)}, {"S2": (15, 6)})
    assert moves(typed(**OVERLAP), keep="S2") in ({"L2": (12, 3)}, {"L2": (11, 4)})
    assert broken(fix(typed(**OVERLAP), keep="S2,L2")) == ["no-overlap"]


def test_a_token_too_many_goes_to_the_pylon_that_has_none():
    mended = fix(typed(f2={"beside": "p1"}), keep="f2")
    assert (mended.by_id["f1"].beside, mended.by_id["f2"].beside) == ("p2", "p1")


def test_what_moving_cannot_mend_is_left():
    assert broken(fix(typed(n2=None, L1={"at": [4.25, 12]}))) == ["nodes"]


def test_the_fix_command_mends_a_file(run):
    Path("server.yaml").write_text(
        TYPED.read_text().replace("[4, 12]", "[4.25, 12]").replace("B, beside: p2", "B, beside: p1")
    )
    result = run("fix server.yaml -o mended.yaml")
    assert (result.code, Path("mended.yaml").read_text()) == (0, TYPED.read_text())
    assert "moving 2 pieces" in result.out


def test_a_dragged_schema_snaps_and_carries_its_pylon():
    # The pylon is half a square west and south of the centre. A quarter turn puts it east and south.
    server = ServerEditing().move_piece(typed(), "M1", (1.2, 6.9), 85)
    assert [server.where(server.by_id[key]) for key in ("M1", "p1")] == ["A6-B9", "B7"]
    assert check(server).legal


def test_a_dragged_pylon_settles_on_what_is_under_it():
    off = setup_of(setup_data(ServerEditing().move_piece(typed(), "p1", (0.4, 7.7), 0)))
    assert (off.by_id["p1"].at, off.by_id["p1"].on_top_of, broken(off)) == ((0.5, 7.5), (), ["on-its-schema"])
    assert ServerEditing().move_piece(off, "p1", (5.4, 3.4), 0).by_id["p1"].on_top_of == ("M1",)


def test_a_token_from_the_shelf_goes_beside_the_nearest_pylon():
    server = typed(s4=None)
    (token,) = [piece for piece in ServerEditing().addable_pieces(server) if piece.kind == "deployment-token"]
    server = ServerEditing().move_piece(server.with_pieces([replace(token, id="new", at=(13, 8))]), "new", (13, 8), 0)
    assert check(setup_of(setup_data(server))).violations == ()
