"""Views, face-down markers and a raid's ambush."""

import re
from pathlib import Path

from editor_client import first_page
from editor_page import pick, settle
from scenes import TABLES

from battlespace.generator import check

from .gestures import add, do, enter, expect, on_a_laptop, open_tab, switch_view

RAID = (Path(__file__).parent / "small-raid.yaml").read_text("utf-8")


def is_stamped(page):
    with page.expect_download() as sheet:
        page.get_by_role("button", name="The sheet").click()
    return "NOT LEGAL" in first_page(sheet.value.path().read_bytes())


@on_a_laptop
def test_a_marker_keeps_its_number_and_a_sheet_is_stamped_as_its_view_is_judged(editing):
    page, _ = editing((TABLES / "whats-in-the-box.yaml").read_text("utf-8"))
    assert "value 10" not in page.content()
    switch_view(page, "defender")
    expect(page.locator("#secret-view")).to_be_visible()
    pick(page, "o5")
    do(page, "remove")
    add(page, "Objective")
    expect(page.locator("#chosen-words")).to_have_text("objective, value 10")

    do(page, "undo", "undo")
    pick(page, "o1")
    enter(page, "Value", "10")  # which o5 has too
    do(page, "download")
    expect(page.locator("#download-warning")).to_contain_text("its sheet will be stamped")
    assert is_stamped(page)
    switch_view(page, "public")
    expect(page.locator("#verdict")).to_have_text("✓ Legal as far as this view shows")
    assert "value 10" not in page.content() and page.locator("#secret-view").is_hidden()
    do(page, "download")
    expect(page.locator("#download-warning")).to_contain_text("breaks a rule about a secret")
    assert not is_stamped(page)


def test_a_secret_is_chosen_and_locks_and_the_moves_of_fix_outlast_another_view(editing):
    page, session = editing((TABLES / "the-mule.yaml").read_text("utf-8"))
    pick(page, "d1")
    enter(page, "Position, by tape (in)", "E 3, S 11")
    do(page, "fix")
    page.keyboard.press("l")
    switch_view(page, "attacker")
    expect(page.locator("#steps li")).to_have_text([re.compile("d1")])
    expect(page.locator("#lock")).to_have_text("Locked")
    assert page.locator("#secret-view").is_hidden()

    switch_view(page, "defender")
    page.keyboard.press("Escape")
    open_tab(page, "selection")
    page.get_by_role("combobox", name="The Mule").select_option("d1")
    settle(page)
    assert session.setup.secrets["mule"].value == "d1"


def test_a_hidden_figure_keeps_what_it_covers_and_stays_locked_in_any_view(editing):
    page, session = editing(RAID)
    raid = session.setup
    switch_view(page, "hostile")
    pick(page, "c1")
    expect(page.locator("#square")).to_have_value("C9")  # the plan has a margin of two squares
    for floor in ("1", "0"):
        page.locator("#floor").select_option(floor)
        settle(page)
    assert session.setup == raid
    page.locator("#held button", has_text="h3").click()
    expect(page.get_by_label("Overwatch", exact=True)).to_be_checked()
    page.locator("#lock").click()

    switch_view(page, "public")
    pick(page, "c1")
    do(page, "remove")
    expect(page.locator("#trouble")).to_contain_text("a piece that this view does not show, which you have locked")
    open_tab(page, "list")
    for key in ("h1", "c2"):
        page.get_by_label(f"Lock {key}").check()
    do(page, "reroll")
    expect(page.locator("#news")).to_contain_text("Re-rolled all but 3 locked pieces")
    after = session.setup
    assert all(after.piece[key] == raid.piece[key] for key in ("h1", "h3", "c1", "c2"))
    assert after.pieces != raid.pieces and check(after).legal


def test_the_first_figure_is_hidden_under_the_first_marker_and_a_door_is_locked(editing):
    page, session = editing(re.sub(r".*(concealment|hidden_by).*\n", "", RAID))
    switch_view(page, "hostile")
    add(page, "Concealment")
    add(page, "Weak")
    open_tab(page, "selection")
    page.get_by_label("Stands").select_option(label="hidden by c1")
    settle(page)
    assert [figure.profile for figure in session.setup.under(session.setup.piece["c1"])] == ["weak"]

    pick(page, "opening inner")
    expect(page.locator("#chosen-words")).to_have_text("door at D7, closed")
    page.get_by_label("State").select_option("locked")
    settle(page)
    assert session.setup.site.opening["inner"].state == "locked"
