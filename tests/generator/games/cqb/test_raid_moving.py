import pytest
from raiding import SAFEHOUSE, raid_of, typed

from battlespace.generator import check, load
from battlespace.generator.games.cqb.editing import RaidEditing
from battlespace.generator.games.cqb.plugin import ModernCqb

STACKED = {"c2": {"room": "hall", "at": [4.5, 2.5]}}


def moves(before, after):
    return {piece.id: piece.room for piece in after.pieces if piece != before.piece[piece.id]}


@pytest.mark.parametrize(
    ("changes", "moved"),
    [
        ({}, {}),
        (STACKED, {"c2": "hall"}),
        ({"c3": {"at": [1.5, 1.5]}}, {"c3": "loft"}),
        ({"t1": {"room": "loft", "at": [8.5, 4.5]}}, {"t2": "hall"}),
        ({"c1": {"room": "store", "at": [2.5, 5.5]}}, {"c1": "hall"}),
        ({"c3": {"room": "office"}}, {"c3": "loft"}),
    ],
)
def test_fix_moves_one_marker_or_trap(changes, moved):
    raid = raid_of(typed(**changes))
    mended = ModernCqb().fix(raid, (), None)
    assert moves(raid, mended) == moved and check(mended).violations == ()


def test_fix_spares_what_must_stay_and_leaves_what_no_move_mends():
    raid = raid_of(typed(**STACKED, drop=["t2"]))
    mended = ModernCqb().fix(raid, ["c2"], None)
    assert moves(raid, mended) == {"c1": "hall"}
    assert [violation.rule for violation in check(mended).violations] == ["trap-count"]


def test_the_fix_command_writes_a_legal_raid(run, tmp_path):
    (tmp_path / "raid.yaml").write_text(SAFEHOUSE.read_text().replace("loft, at: [5.5, 6.5]", "office, at: [5.5, 6.5]"))
    result = run("fix raid.yaml -o fixed.yaml")
    assert result.code == 0 and "c3 up to floor 1" in result.out
    assert load(tmp_path / "fixed.yaml").piece["c3"].room == "loft"


@pytest.mark.parametrize(
    ("name", "at", "floor", "lands"),
    [
        ("c1", (7.1, 5.9), None, ((7.5, 5.5), "office")),
        ("c1", (7.1, 5.9), 1, ((7.5, 5.5), "loft")),
        ("c3", (1.2, 1.2), 1, ((1.5, 1.5), "loft")),
        ("h2", (1.2, 1.2), None, ((1.5, 1.5), "hall")),
        ("x1", (11.3, 1.8), 0, ((11, 2), "outside")),
    ],
)
def test_a_dragged_piece_lands_on_whole_squares_in_the_room_that_is_there(name, at, floor, lands):
    piece = RaidEditing().move_piece(raid_of(typed()), name, at, 0, floor).piece[name]
    assert (piece.at, piece.room) == lands and not piece.hidden_by


def test_a_dragged_piece_stops_covering_what_it_has_left():
    raid = raid_of(typed(t1={"covers": "front"}, h1={"covers": "front"}))
    assert RaidEditing().move_piece(raid, "t1", (2.5, 0.5), 0).piece["t1"].covers == "front"
    assert RaidEditing().move_piece(raid, "t1", (3.5, 3.5), 0).piece["t1"].covers is None
    assert RaidEditing().move_piece(raid, "c1", (0.5, 3.5), 0).piece["h1"].covers == "front"
    assert RaidEditing().move_piece(raid, "c1", (8.5, 3.5), 0).piece["h1"].covers is None
