import re
import subprocess
import sys
from functools import cache

import pytest
import shapely
from raiding import SAFEHOUSE, raid_of, raid_on, typed
from svg_reading import Page, printed

from battlespace.generator import IllegalTable, generate
from battlespace.output import render_svg
from battlespace.output.drawing.canvas import Canvas
from battlespace.output.games.cqb.sheet import RaidDrawing
from battlespace.output.pages.layout import Box
from battlespace.output.pages.sheet import sheet_pages

SHEETS = [("chapel", "hostile", "letter"), ("row-house", "response", "a4"), ("archive", "referee", "a4")]


@cache
def pages(site, view, paper):
    first, *rest = sheet_pages(raid_on(site), view=view, paper=paper)
    return [Page(first), *printed(rest)]


@pytest.mark.parametrize("sheet", SHEETS)
def test_no_words_collide_or_leave_the_page(sheet):
    first, briefing = pages(*sheet)
    assert (first.collisions(), first.clipped()) == ([], []) and briefing


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_first_page_has_every_floor_room_door_and_marker(sheet):
    raid, page = raid_on(sheet[0]), pages(*sheet)[0]
    assert len(page.texts("floor")) == len(raid.site.floors) and len(page.runs("room")) == len(raid.site.rooms)
    numbers = {words.split()[0] for words in page.texts("room-name")}
    assert all(str(n) in numbers and f"{n} {room.name}" in page.prose for n, room in enumerate(raid.site.rooms, 1))
    assert {marker.id for marker in raid.of_kind("concealment")} <= set(page.texts("label"))
    assert "Extraction space" in page.texts("key") and "Ready check" in pages(*sheet)[1] and "(our own)" in page.prose
    assert "Continued on the next page" not in page.prose


def doctrines_named(raid):
    first, *rest = sheet_pages(raid)
    prose = " ".join([Page(first).prose, *printed(rest)])
    names = {key: one.name for _, side in raid.scenario.doctrines for key, one in side.items()}
    return {key for key, name in names.items() if re.search(rf"\b{name}\b", prose)}


def test_a_sheet_has_only_the_chosen_doctrines():
    raid = raid_on("row-house")
    assert doctrines_named(raid) == set(raid.doctrine.values())


def test_a_side_that_has_yet_to_choose_is_offered_all_its_doctrines():
    raid = generate("cqb-raid", seed=3, effort=0, site="warehouse", players_place=True, doctrine=["sib"])
    assert doctrines_named(raid) == {"sib", "marrow-wake", "latchwork", "followers", "charter-wardens"}


def test_entries_on_offer_are_labelled_on_the_plan_with_their_squares():
    raid = generate("cqb-raid", seed=3, effort=0, site="warehouse", players_place=True)
    page = Page(render_svg(raid))
    listed = re.findall(r" at ([A-Z]+\d+)", page.prose.partition("Entries on offer")[2])
    assert listed and set(listed) <= set(page.texts("label"))
    assert len(page.runs("offer")) == sum(way.is_outer for way in raid.site.openings)
    assert not pages(*SHEETS[1])[0].runs("offer")


def test_page_1_has_no_type_under_8_pt_but_for_a_long_id_on_a_small_disc():
    found = re.findall(r'font-size="([\d.]+)"[^>]*>([^<]*)', render_svg(raid_on("row-house")))
    assert found and [text for size, text in found if float(size) < 2.82 and not re.fullmatch(r"c\d\d", text)] == []


def hut(state, **site):
    rooms = [{"id": "hut", "outline": [[0, 0], [4, 0], [4, 4], [0, 4]]}]
    doors = [{"id": "door", "kind": "door", "between": ["outside", "hut"], "state": state}]
    return {"scenario": "cqb-raid", "site": {"rooms": rooms, "openings": doors, **site}, "pieces": []}


def test_a_long_title_gives_up_the_scenarios_name_before_the_sites():
    name = "Warehouse with loading dock" + ", and more" * 9
    page = Page(render_svg(raid_of(hut("open", name=name)), view="hostile", force=True))
    assert page.texts("title")[0].startswith("Warehouse with loading dock")


def test_each_state_of_a_door_has_shapes_of_its_own():
    def door(state):
        RaidDrawing().board(canvas := Canvas(200, 120, ""), raid_of(hut(state)), "response", Box(0, 0, 200, 120))
        return Page(canvas.svg()).runs("door")

    drawn = [str(door(state)) for state in ("open", "closed", "locked", "sealed")]
    assert len(set(drawn)) == 4


def test_an_illegal_raid_is_drawn_only_by_force_and_its_names_stay_text():
    raid = raid_of(typed(d2={"state": None}, hall={"name": "<b>Tom & Co</b>"}))
    with pytest.raises(IllegalTable):
        render_svg(raid)
    prose = Page(render_svg(raid, force=True)).prose
    assert "NOT LEGAL" in prose and "<b>Tom & Co</b>" in prose


def test_the_bare_board_has_a_frame_for_each_floor_and_only_what_the_viewer_knows():
    box = Box(0, 0, 200, 120)
    drawn = RaidDrawing().board(Canvas(200, 120, ""), raid_of(typed()), "response", box)
    assert [frame.floor for frame in drawn.frames] == [0, 1]
    assert all(box.outline.covers(frame.box.outline) for frame in drawn.frames)
    assert drawn.frame_of["c3"].floor == 1 and not {"t1", "h1"} & set(drawn.pieces)
    assert drawn.frames[1].box.outline.covers(shapely.Point(drawn.frames[1].point((5.5, 6.5))))


def test_checking_a_raid_loads_neither_the_solver_nor_the_drawing():
    program = (
        "import sys; from battlespace.generator import check; assert check(sys.argv[1]).legal\n"
        "print({'ortools', 'svgwrite'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", program, SAFEHOUSE], capture_output=True, text=True).stdout == "set()\n"
    )


@pytest.mark.parametrize("view", ["hostile", "response"])
def test_each_ending_names_the_side_that_wins(view):
    prose = Page(render_svg(raid_on("row-house"), view=view)).prose
    assert "Response wins: The hostage reaches" in prose and "Hostiles win: The hostage dies" in prose
