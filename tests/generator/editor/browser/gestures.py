"""What a user does on the page: with a mouse on a laptop, and with a finger on a phone."""

from contextlib import contextmanager

import pytest
from editor_client import LAPTOP, PHONE
from editor_page import hold_and_move, press, settle

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
# For a test that needs a keyboard or a mouse, or on which the screen's size has no bearing.
on_a_laptop = pytest.mark.parametrize("size", [LAPTOP], ids=["laptop"])


def is_phone(page):
    return page.viewport_size["width"] == PHONE[0]


def tap(page, point):
    (page.touchscreen.tap if is_phone(page) else page.mouse.click)(*point)


@contextmanager
def holding(page, start, end):
    """Drag between two points of the screen, and let go at the end of the block."""
    if not is_phone(page):
        hold_and_move(page, start, end)
        yield
        page.mouse.up()
        return
    touch = page.context.new_cdp_session(page)
    for kind, (x, y) in (("touchStart", start), ("touchMove", end)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    yield
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()


def drag(page, start, end):
    with page.expect_response("**/api/move"), holding(page, start, end):
        pass
    settle(page)


def do(page, *button_ids):
    """Press buttons of the toolbar, and wait for what they do."""
    for button_id in button_ids:
        press(page, button_id)
    settle(page)


def open_tab(page, name):
    """Bring a panel into sight. On a laptop, the rules always are."""
    if is_phone(page) or name != "rules":
        page.locator(f"#{name}-tab").click()


def add(page, name):
    open_tab(page, "add")
    page.get_by_role("button", name=f"Add {name}").first.click()
    settle(page)


def switch_view(page, view):
    page.locator("#view").select_option(view)
    settle(page)


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def confirm(page):
    with page.expect_response("**/api/step") as step:
        page.locator("#confirm").click()
    assert step.value.ok
    settle(page)


def come_back(page):
    """Return from another window, at which the page looks for changes at once."""
    page.evaluate("dispatchEvent(new Event('focus'))")


@contextmanager
def slow_answer(page, route):
    """Keep the next request to a route from the server until the block ends."""
    page.evaluate(
        """(route) => {
          const [usual, gate] = [fetch, new Promise((open) => (window.openGate = open))];
          window.fetch = async (...request) => {
            if (request[0] !== `api/${route}`) return usual(...request);
            window.fetch = usual;
            return (window.slowAnswer = gate.then(() => usual(...request)));
          };
        }""",
        route,
    )
    yield
    page.evaluate("openGate(), slowAnswer.then(() => {})")


def point_on_screen(page, point):
    """Where a point of the drawing is."""
    return page.evaluate(
        """([x, y]) => {
          const point = new DOMPoint(x, y).matrixTransform(document.getElementById("map").getScreenCTM());
          return [point.x, point.y];
        }""",
        list(point),
    )


def middle_of(element):
    # An element that is redrawn while it is measured has no box, and is then found again.
    box = next(filter(None, (element.bounding_box() for _ in range(20))))
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def make_bare_table(page):
    """Answer a scenario's questions so that its table is made at once."""
    page.get_by_label("Bare: I will add it").check()
    page.get_by_role("textbox", name="Models a side").fill("1")
    if not (seed := page.get_by_label("Seed, to make a table")).is_visible():
        page.locator("#questions-screen summary").click()
    seed.fill("1")
    page.keyboard.press("Enter")
    page.locator("#table-screen").wait_for()
