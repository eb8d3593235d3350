"""Moving, locking and mending pieces."""

import re

import pytest
from editor_client import MULE_IN_TURN, TURF_WAR, small_table
from editor_page import in_sight, on_screen, place_of, readable, settle

from battlespace.generator import generate
from battlespace.scenarios.setups.file import setup_text

from .gestures import (
    add,
    confirm,
    do,
    drag,
    enter,
    expect,
    holding,
    is_phone,
    middle_of,
    on_a_laptop,
    open_tab,
    slow_answer,
    tap,
)

ASTRAY = TURF_WAR.replace("[1.5, 6]", "[6, 8]")
WALLS = """\
id: walls
name: Walls
game: combat-zone
roles: [attacker, defender]
board: [30, 22]
setup:
  - {by: [attacker], kind: barrier}
"""


def warns_on_closing(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_a_model_is_dragged_out_of_its_zone_fixed_and_saved(editing, run):
    page, session = editing()
    expect(page.locator("#verdict")).to_have_text("✓ Legal")
    with holding(page, on_screen(page, 1.5, 6), on_screen(page, 6.05, 7.95)):
        expect(page.locator("#violations")).to_contain_text("a1 reaches 6½ in")  # before it is let go
        expect(page.locator("#tape")).to_have_value("W 6, S 8, centre")
    expect(page.locator("#violations")).to_contain_text("Move it 3½ in west")
    assert place_of(session, "a1") == ((6, 8), 0) and warns_on_closing(page)
    do(page, "save")
    assert run("check table.yaml").code == 1

    do(page, "fix")
    expect(page.locator("#fix")).to_be_hidden()
    page.keyboard.press("Control+s")
    expect(page.locator("#file")).to_have_text("table.yaml · saved")
    assert run("check table.yaml").code == 0 and not warns_on_closing(page)
    assert "# the noodle bar" in session.file.path.read_text()
    expect(page.locator("#steps li")).to_have_text([re.compile("a1 3½ in west")])
    page.locator("#dismiss").click()
    expect(page.locator("#mended")).to_be_hidden()


def test_all_that_is_done_is_done_in_sight(editing, size):
    page, _ = editing(ASTRAY)
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [*size]
    if is_phone(page):
        heights = page.locator("#names text:not(.minor)").evaluate_all(
            "(ids) => ids.map((id) => id.getBoundingClientRect().height)"
        )
        assert len(heights) == 5 and min(heights) >= 11
    page.locator("#layer").select_option("sight")
    expect(page.locator("#shading .longest-lane")).to_have_count(1)
    expect(page.locator("#layer-key")).to_contain_text("Attacker zone sees")
    page.locator("#layer").select_option("south-west")
    expect(page.locator("#picture .face").first).to_be_visible()
    assert in_sight(page, "#picture")

    open_tab(page, "rules")
    page.locator("#violations button").click()  # which brings the map back
    expect(page.locator("#marks path").first).to_be_visible()
    expect(page.locator("#pieces .shown")).to_have_attribute("data-key", "a1")
    assert in_sight(page, "#pieces .shown") and in_sight(page, "#violations button")

    tap(page, on_screen(page, 28.5, 16))  # d1, whose figure from the east edge is wider than the gap
    expect(page.locator("#measures text").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#measures .band")).to_have_count(3)
    readable(page)
    page.locator("#rings").click()
    expect(page.locator("#measures .band")).to_have_count(0)

    add(page, "Obstacle")
    expect(page.locator("#pieces .selected")).to_have_attribute("data-key", "x1")
    open_tab(page, "selection")
    enter(page, "Height (in)", "tall")
    expect(page.locator("#trouble")).to_contain_text('Height (in): "tall" is not a length')
    assert in_sight(page, "#trouble") and in_sight(page, "#pieces .selected")

    for button_id in ("more", "help"):
        page.locator(f"#{button_id}").press("Enter")
    expect(page.locator("#helping")).to_contain_text("Tab picks a piece")
    page.keyboard.press("Escape")
    expect(page.locator("#more")).to_be_focused()
    page.locator("#skip-map").press("Enter")
    expect(page.locator("#fix")).to_be_focused()


@on_a_laptop
def test_keys_and_locks_take_effect_in_the_order_given_however_slow_the_answers(editing):
    page, session = editing(ASTRAY)
    page.locator("#zoom-fit").focus()
    with slow_answer(page, "move"):
        for key in ("Tab", "ArrowRight", "ArrowRight", "Shift+ArrowUp", "r", "r", "l", "ArrowLeft", "Delete"):
            page.keyboard.press(key)
    settle(page)
    assert place_of(session, "b1") == ((15.5, 12), 30)

    with slow_answer(page, "undo"):
        page.keyboard.press("Control+z")
        page.locator("#fix").dispatch_event("click")
        page.locator('[data-key="lock a1"]').dispatch_event("click")  # too late for that Fix
    settle(page)
    assert (place_of(session, "b1"), place_of(session, "a1")) == (((15.5, 12), 15), ((2.5, 8), 0))


def test_a_press_takes_the_piece_that_is_under_it_and_a_lock_holds(editing):
    page, session = editing(TURF_WAR.replace("[1.5, 6]", "[15, 11], on_top_of: b1").replace("[6, 1.5]", "[20, 11]"))
    tap(page, on_screen(page, 16.2, 11))  # on the roof, and on a phone 9 pixels from the model there
    expect(page.locator("#chosen-id")).to_have_text("b1")
    beside = 0.65 if is_phone(page) else 0  # a finger need not hit the base
    drag(page, on_screen(page, 20 + beside, 11), on_screen(page, 22 + beside, 5))  # from where b1's knob would be
    assert (place_of(session, "a2"), place_of(session, "b1")) == (((22, 5), 0), ((15, 11), 0))

    tap(page, on_screen(page, 15, 11))
    page.locator("#lock").click()
    drag(page, on_screen(page, 13, 10), on_screen(page, 13, 5))
    expect(page.locator("#trouble")).to_contain_text("That would disturb a1, which you have locked")
    assert (place_of(session, "a1"), place_of(session, "b1")) == (((15, 11), 0), ((15, 11), 0))


@on_a_laptop
def test_an_overlap_that_is_shown_as_legal_is_kept_by_a_reroll(editing):
    page, session = editing(TURF_WAR.replace("[8, 16]", "[15, 14.1]"))  # 13 + 1.25 - 14.1 is 0.15 in into b1
    before = place_of(session, "a1")
    expect(page.locator("#verdict")).to_have_text("✓ Legal")
    open_tab(page, "list")
    page.get_by_label("Lock all: Terrain").check()
    do(page, "reroll")
    expect(page.locator("#news")).to_contain_text("Re-rolled all but 2 locked pieces")
    assert (place_of(session, "b1"), place_of(session, "c1")) == (((15, 11), 0), ((15, 14.1), 0))
    assert place_of(session, "a1") != before


def test_a_tap_shows_the_model_which_is_dragged_and_only_confirm_places_it(editing):
    page, session = editing(MULE_IN_TURN)
    page.get_by_text("Let the tool play").click()
    page.get_by_label("Tool plays: defender").click()
    settle(page)
    expect(page.locator("#task")).to_contain_text("The attacker deploys")
    tap(page, on_screen(page, 9, 6))
    expect(page.locator("#turn .wrong")).to_contain_text("a1 reaches")
    expect(page.locator("#confirm")).to_be_disabled()
    readable(page)
    with holding(page, on_screen(page, 9, 6), on_screen(page, 1.5, 6)):
        pass
    expect(page.locator("#turn [data-key=tape]")).to_have_value("W 1½, S 6, centre")
    assert not any(piece.at for piece in session.setup.pieces)
    confirm(page)
    assert place_of(session, "a1") == ((1.5, 6), 0)
    expect(page.locator("#turn-line")).to_contain_text("Just placed: a1.")
    page.get_by_role("button", name="Play this step for me").click()
    expect(page.locator("#turn-line")).to_contain_text("Setup is complete")
    assert all(piece.at for piece in session.setup.pieces)


@on_a_laptop
def test_terrain_is_placed_and_turned_in_turn_by_keyboard_alone(editing, tmp_path):
    (tmp_path / "walls.yaml").write_text(WALLS, encoding="utf-8")
    page, session = editing(
        setup_text(generate(tmp_path / "walls.yaml", seed=1, effort=0, kit="none", players_place=True))
    )
    for key in ("ArrowUp", "Shift+ArrowRight", "r"):  # the first shows it in the middle of the legal ground
        with page.expect_response("**/api/try_step"):
            page.keyboard.press(key)
    assert not any(piece.at for piece in session.setup.pieces)
    page.keyboard.press("Enter")
    expect(page.locator("#turn-line")).to_contain_text("Just placed: barrier w1.")
    assert place_of(session, "w1") == (pytest.approx((17, 11), abs=0.125), 15)  # a corner is on quarter inches


def test_a_token_of_a_server_is_dragged_to_another_pylon(editing):
    server = small_table("service-denial")
    page, session = editing(setup_text(server))
    first, *_, last = server.tokens("first")
    drag(page, *(middle_of(page.locator(f'#pieces [data-key="{key}"]')) for key in (first.id, last.beside)))
    assert [session.setup.by_id[token.id].beside for token in (first, last)] == [last.beside, first.beside]


def test_a_double_tap_answers_one_question(editing):
    page, session = editing(MULE_IN_TURN)
    with slow_answer(page, "step"):
        page.get_by_role("button", name="Play this step for me").dblclick()
    settle(page)
    assert [piece.id for piece in session.setup.pieces if piece.at] == ["a1"]
