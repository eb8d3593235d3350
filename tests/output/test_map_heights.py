"""Heights and levels on page 1."""

from rebuilding import BY, rebuilt, rows
from scenes import ROOT, model, piece, scene, setup_of
from svg_reading import Sheet, printed

from battlespace.generator import load
from battlespace.output.pages.sheet import sheet_pages

ANYWHERE = {"on_table": True}
UP = "\N{UPWARDS ARROW}"
# Typed from the top down, so that the sheet has to sort them.
YARD = (
    piece("ladder", "l1", (5, 6.5)),
    piece("container", "c1", (5, 5), on_top_of="c2"),
    piece("container", "c2", (5, 5)),
    piece("walkway", "k1", (17, 12), on_top_of=["r1", "b1"], level=1),
    piece("corner", "r1", (10, 10), size=[5, 4], height=8, floors=[3, 6]),
    piece("building", "b1", (23, 12), height=3),
)


def words(sheet, role):
    return [" ".join(row) for row in rows(sheet.svg, role)]


def test_each_floor_stack_and_raised_model_has_its_height_above_the_table():
    sheet = Sheet(scene(ANYWHERE, *YARD, model("a1", (25, 14), on_top_of="b1"), model("a2", (2, 20))))
    assert sorted(sheet.texts("height")) == [f"{UP}3", f"{UP}3 {UP}6", f"{UP}3¼", f"{UP}5"]
    assert sheet.collisions() == []


def test_the_tape_list_is_in_the_order_of_stacking():
    assert [row[0] for row in rows(Sheet(scene(ANYWHERE, *YARD)).svg, "tape")] == ["b1", "r1", "k1", "c2", "c1", "l1"]


def test_the_list_gives_heights_and_floors():
    listed = " ".join(words(Sheet(scene(ANYWHERE, *YARD)), "tape"))
    assert f"r1 Corner 5{BY}4{BY}8, floors at 3 and 6:" in listed and f"c2 Container 5{BY}2½{BY}2½:" in listed


def test_a_table_typed_in_from_its_sheet_has_the_same_heights():
    data = scene(ANYWHERE, *YARD)
    before = setup_of(data).table()
    after = setup_of({**rebuilt(Sheet(data).svg, setup_of(data)), "scenario": data["scenario"]}).table()
    assert {key: after.top(one) for key, one in after.pieces.items()} == {
        key: before.top(one) for key, one in before.pieces.items()
    }


def test_the_sheet_says_who_is_upstairs_and_the_briefing_that_setup_measures_flat():
    setup = load(ROOT / "tests/cases/tables/upstairs.yaml")
    assert "On floor 1 of r1: d2." in Sheet(setup).prose and "measured flat" in printed(sheet_pages(setup)[1:])[0]
    assert "measured flat" not in " ".join(printed(sheet_pages(setup_of(scene(ANYWHERE, YARD[2])))))


def test_the_list_says_that_an_area_blocks_sight_only_from_eye_height():
    level, lower = (Sheet(scene(ANYWHERE, piece("area", "z1", (9, 9), height=height))).prose for height in (1.25, 1.2))
    assert "blocks sight" in level and "hides nobody" in lower
