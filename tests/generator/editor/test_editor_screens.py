"""What only a browser can show: the page at a phone's width, its dialogs, and what it remembers."""

import re

import pytest
from editor_client import LAPTOP, PHONE, TURF_WAR, made
from editor_page import hold_and_move, in_sight, on_screen, pick, place_of, press, settle
from scenes import TABLES

from battlespace.generator import load
from battlespace.generator.editor.session import Session
from battlespace.scenarios.setups.write import setup_text

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def test_on_a_phone_all_that_is_done_is_done_in_sight(editing):
    page, _ = editing(TURF_WAR.replace("[1.5, 6]", "[6, 8]"), PHONE)
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [*PHONE]
    expect(page.locator("#names text")).to_have_count(5)
    assert all(name.bounding_box()["height"] >= 11 for name in page.locator("#names text").all())
    page.locator("#verdict").tap()
    page.locator("#violations button").tap()
    expect(page.locator("#marks path")).not_to_have_count(0)
    assert in_sight(page, "#pieces .shown") and in_sight(page, "#violations button")

    page.locator("#layer").select_option("sight")
    expect(page.locator("#shading .longest-lane")).to_have_count(1)
    page.locator("#layer").select_option("south-west")
    expect(page.locator("#picture .face")).not_to_have_count(0)
    assert in_sight(page, "#picture")
    page.locator("#layer").select_option("")

    page.get_by_role("tab", name="Add").tap()
    page.get_by_role("button", name="Add Obstacle").tap()
    expect(page.locator("#pieces .selected")).to_have_attribute("data-key", "x1")
    page.get_by_role("tab", name="Edit").tap()
    page.get_by_label("Height (in)").fill("tall")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("Height (in): ")
    assert in_sight(page, "#trouble") and in_sight(page, "#pieces .selected")


def test_a_press_takes_the_piece_that_is_under_it(editing):
    text = TURF_WAR.replace("[1.5, 6]", "[15, 11], on_top_of: b1").replace("[6, 1.5]", "[20, 11]")
    page, session = editing(text, PHONE)
    page.touchscreen.tap(*on_screen(page, 16.2, 11))  # on the roof, 9 pixels from the model there
    expect(page.locator("#chosen-id")).to_have_text("b1")
    hold_and_move(page, on_screen(page, 20, 11), on_screen(page, 22, 5))  # from where b1's knob would be
    page.mouse.up()
    settle(page)
    assert (place_of(session, "a2"), place_of(session, "b1")) == (((22, 5), 0), ((15, 11), 0))


def test_locks_and_the_moves_of_fix_outlast_saving_and_other_views(editing):
    page, session = editing((TABLES / "the-mule.yaml").read_text("utf-8"))
    pick(page, "d1")
    page.get_by_label("Tape").fill("W 15, S 1")
    page.keyboard.press("Enter")
    settle(page)
    page.locator("#fix").dblclick()
    settle(page)
    page.locator("#lock").click()
    page.locator("#save").click()
    page.locator("#view").select_option("attacker")
    settle(page)
    expect(page.locator("#steps li")).to_have_text([re.compile("d1")])
    expect(page.locator("#secret-view")).to_be_hidden()
    expect(page.locator("#lock")).to_have_text("Locked")
    page.locator("#dismiss").click()
    expect(page.locator("#mended")).to_be_hidden()

    page.keyboard.press("Escape")
    page.locator("#view").select_option("defender")
    page.get_by_role("combobox", name="The Mule").select_option("d1")
    settle(page)
    assert session.setup.secrets["mule"].value == "d1"


def test_a_raid_is_set_on_the_page_and_a_hidden_figure_stays_locked(editing):
    raid = made("cqb-raid")
    page, session = editing(setup_text(raid))
    watcher = next(figure for figure in raid.hostiles if figure.hidden_by and figure.covers)
    marker = raid.holder(watcher)
    page.locator("#view").select_option("hostile")
    pick(page, marker.id)
    expect(page.get_by_label("Square")).to_have_value(raid.square_name(marker.at))
    floor = raid.site.floor_of(marker.room)
    for there in (next(other for other in raid.site.floors if other != floor), floor):
        page.locator("#floor").select_option(str(there))
        settle(page)
    assert session.setup.piece[watcher.id].covers == watcher.covers
    page.locator("#held button", has_text=watcher.id).click()
    expect(page.get_by_label("Overwatch", exact=True)).to_be_checked()
    page.locator("#lock").click()
    page.locator("#view").select_option("public")
    pick(page, marker.id)
    page.locator("#remove").click()
    expect(page.locator("#trouble")).to_contain_text("a piece that this view does not show, which you have locked")


def test_a_table_is_picked_from_what_is_owned_and_gets_its_own_file(editing, tmp_path):
    page, _ = editing(size=PHONE)
    press(page, "new")
    page.locator("#own").tap()
    page.locator("#own-row").tap()
    page.locator("#own-kit").get_by_label("Size (in)").fill("7x4")
    with page.expect_file_chooser() as chooser:
        page.locator("#own-kit-file").tap()
    chooser.value.set_files({"name": "kit.csv", "mimeType": "text/csv", "buffer": b"kind,count\ncontainer,2\n"})
    expect(page.locator("#own-kit .row")).to_have_count(2)
    page.locator("#own-kit").get_by_label("Kind").first.select_option("building")
    page.get_by_label("RED (in)").fill("3.5")
    page.get_by_role("button", name="Remember").tap()
    expect(page.locator("#own-summary")).to_have_text("Remembered: your terrain, red 3.5")
    page.get_by_label("Models a side").fill("1")
    page.locator("#generate").tap()
    page.get_by_role("button", name="Take table 2").tap()
    expect(page.locator("#file")).to_have_text("No file yet · not saved")
    press(page, "save-as")
    page.get_by_label("File name").fill("friday")
    page.keyboard.press("Enter")
    expect(page.locator("#file")).to_have_text("friday.yaml · saved")
    saved = load(tmp_path / "friday.yaml")
    assert saved.measures["red"] == 3.5 and [4, 7] in [sorted(p.form.size or ()) for p in saved.pieces]
    assert (tmp_path / "table.yaml").read_text() == TURF_WAR


def test_a_change_on_disk_is_followed_and_a_restart_leaves_no_verdict(editing, serving):
    page, session = editing(size=LAPTOP)
    session.file.path.write_text(TURF_WAR.replace("[1.5, 6]", "[6, 8]"))
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Not legal")
    serving.end()
    serving(Session(None), int(page.evaluate("location.port")))
    expect(page.locator("#verdict")).to_have_text("No table yet")
    expect(page.locator("#violations li, #report-rows li, #pieces path")).to_have_count(0)
