"""Opening, saving, and work that must not be lost."""

import re
import shutil

from editor_client import TURF_WAR
from editor_page import in_sight, on_screen, pick, place_of, readable, settle
from scenes import ROOT

from battlespace.generator.editor.session import Session

from .gestures import come_back, do, drag, expect, holding, make_bare_table, on_a_laptop, open_tab, slow_answer

CASES = ROOT / "tests" / "cases"


@on_a_laptop
def test_comments_outlast_undo_and_a_scenario_of_ones_own_is_opened(editing, tmp_path):
    page, session = editing(typed := (CASES / "tables" / "commented.yaml").read_text("utf-8"))
    do(page, "reroll", "save")
    assert session.file.path.read_text("utf-8") != typed
    do(page, "undo")
    pick(page, "d1")
    do(page, "remove", "save", "undo", "save")
    assert session.file.path.read_text("utf-8") == typed

    shutil.copytree(CASES / "own-game", tmp_path, dirs_exist_ok=True)
    do(page, "go-home", "open")
    readable(page)
    page.get_by_role("button", name="three-wells.yaml").click()
    make_bare_table(page)
    expect(page.locator("#name")).to_have_text("Three Wells")
    expect(page.locator("#shelf button")).to_contain_text(["Model", "Model", "Objective", "Wood", "Rock", "Hedge"])
    expect(page.locator("#fields")).to_contain_text("Board (in)")
    assert not re.search(r"\bEB\b|Gonk|Street Cred|RED|Combat Zone", page.locator("main").text_content())


@on_a_laptop
def test_late_and_lost_answers_and_a_change_on_disk_lose_no_work(editing):
    page, session = editing(TURF_WAR.replace("id: c1", 'id: "<img src=x>"'), name="机.yaml")
    open_tab(page, "report")
    expect(page.locator("#report-rows")).to_contain_text("Open share")
    page.route("**/api/report", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        drag(page, on_screen(page, 8, 16), on_screen(page, 15, 14.75))  # half an inch from b1
    come_back(page)
    expect(page.locator("#report-rows li", has_text="Narrow gaps")).to_contain_text("too tight")

    with slow_answer(page, "preview"):  # which will say that a1 is out of its zone
        with holding(page, on_screen(page, 1.5, 6), on_screen(page, 9, 9)):
            page.wait_for_function("() => window.slowAnswer !== undefined")
            page.keyboard.press("Escape")
        drag(page, on_screen(page, 1.5, 6), on_screen(page, 2, 8))
    expect(page.locator("#verdict")).to_have_text("✓ Legal")

    session.file.path.write_text(TURF_WAR)
    come_back(page)
    expect(page.locator("#changed")).to_be_visible()
    do(page, "save")
    readable(page)
    with page.expect_download() as copy:
        page.locator("#copy").click()
    assert copy.value.suggested_filename == "机-copy.yaml" and "at: [2, 8]" in copy.value.path().read_text("utf-8")
    assert in_sight(page, "#load-changed") and not page.locator('img[src="x"]').count()
    do(page, "save")
    page.locator("#reload").click()
    expect(page.locator("#file")).to_have_text("机.yaml · saved")
    do(page, "undo")
    assert place_of(session, "a1") == ((2, 8), 0) and session.file.path.read_text() == TURF_WAR


@on_a_laptop
def test_a_change_on_disk_is_followed_and_a_restart_leaves_no_verdict(browsing, serving, size, tmp_path):
    (path := tmp_path / "table.yaml").write_text(TURF_WAR)
    page = browsing(serving(Session(path)), size)
    path.write_text(TURF_WAR.replace("[1.5, 6]", "[6, 8]"))
    come_back(page)
    expect(page.locator("#verdict")).to_contain_text("Not legal")
    settle(page)
    serving.end()
    come_back(page)
    expect(page.locator("#verdict")).to_have_text("Not checked")
    assert in_sight(page, "#gone")
    serving(Session(None), int(page.evaluate("location.port")))
    come_back(page)
    expect(page.locator("#gone")).to_contain_text("started again without this table")
    expect(page.locator("#verdict")).to_have_text("Not checked")
    expect(page.locator("#pieces path")).to_have_count(5)


@on_a_laptop
def test_a_download_for_a_tabletop_has_the_models_if_that_is_ticked(editing):
    page, _ = editing(TURF_WAR.replace("id: a2,", "id: a2, name: Razor,"))
    for is_ticked in (False, True):
        do(page, "download")
        expect(page.get_by_label("With the models")).to_be_hidden()
        page.get_by_text("Other files").click()
        page.get_by_label("With the models").set_checked(is_ticked)
        with page.expect_download() as export:
            page.get_by_role("button", name="Tabletop Simulator").click()
        assert (b"Razor" in export.value.path().read_bytes()) == is_ticked


def test_a_picture_is_downloaded_with_the_layers_and_pixels_chosen(editing):
    page, _ = editing(TURF_WAR)
    pictures = []
    for is_ticked in (False, True):
        do(page, "download")
        page.get_by_text("Other files").click()
        readable(page)
        page.get_by_label("Pixels to a square").select_option("50")
        page.get_by_label("With a grid").set_checked(is_ticked)
        with page.expect_download() as export:
            page.get_by_role("button", name="A picture A PNG").click()
        pictures.append(export.value.path().read_bytes())
    assert pictures[0] != pictures[1] and int.from_bytes(pictures[0][16:20]) == 30 * 50
