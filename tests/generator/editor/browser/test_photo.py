"""Checking a real table from its photo, and building one step by step."""

import io
import math
import re

import numpy as np
from editor_client import LAPTOP
from editor_page import press, readable
from PIL import Image, ImageDraw

from .gestures import expect, holding, middle_of, on_a_laptop, slow_answer

PHOTO = (1200, 900)
CORNERS = [(0, 0), (30, 22), (0, 22), (30, 0)]
# A legal Recovery: bases are 1.06 in across, so they are within RED (3 in) of an edge up to 2.47 in from it, and
# YELLOW (7 in) from a token of 1 in at 8.03 in from its middle.
CARGO = [(12.5, 9.75), (17.5, 9.75), (17.5, 12.25), (12.5, 12.25)]
OBJECTIVES = [(15, 3), (15, 19), (11, 6), (19, 16), (11, 15)]
ATTACKERS = [(1.5, 2.5 + 3.4 * n) for n in range(6)]
DEFENDERS = [(28.5, 2.5 + 3.4 * n) for n in range(6)]
ASTRAY = (25.5, 5.9)  # its far side is 5.03 in from the east edge


def in_photo(x, y, z=0.0):
    """Through a pinhole 30 in above the table and 10 in beyond its south edge, askew, with a lens that is not usual."""
    eye = np.array([21.0, -10.0, 30.0])
    ahead = (np.array([15, 10, 0]) - eye) / np.linalg.norm(np.array([15, 10, 0]) - eye)
    right = np.cross(ahead, [0, 0, 1]) / np.linalg.norm(np.cross(ahead, [0, 0, 1]))
    ray = np.array([x, y, z]) - eye
    return tuple(np.divide(PHOTO, 2) + 1050 * np.array([ray @ right, ray @ np.cross(ahead, right)]) / (ray @ ahead))


def photo_of(defenders):
    circle = [(0.5 * np.cos(turn), 0.5 * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 24)]
    pen = ImageDraw.Draw(photo := Image.new("RGB", PHOTO, "#5a4632"))
    pen.polygon([in_photo(*at) for at in [(0, 0), (30, 0), (30, 22), (0, 22)]], "#6f7375")
    for colour, spots in (("#e0c040", OBJECTIVES), ("#803030", ATTACKERS), ("#304080", defenders)):
        for at in spots:
            pen.polygon([in_photo(*point) for point in np.add(circle, at)], colour)
    for z in np.linspace(0, 2.5, 80):
        pen.polygon([in_photo(*at, z) for at in CARGO], "#2f8f80" if z == 2.5 else "#1c5a50")
    photo.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg.getvalue()}


class Finger:
    """Counts its taps, which land on whole pixels."""

    def __init__(self, page, size):
        self.page, self.taps = page, 0
        self.touch = page.mouse.click if size == LAPTOP else page.touchscreen.tap

    def press(self, name):
        self.taps += 1
        self.page.locator("button:visible", has_text=name).first.click()

    def shown(self, *points):
        box = self.page.locator(".surface image").bounding_box()
        return [np.add((box["x"], box["y"]), np.multiply(in_photo(*at), box["width"] / PHOTO[0])) for at in points]

    def tap(self, *points):
        for x, y in self.shown(*points):
            self.taps += 1
            self.touch(round(x), round(y))


def test_a_recovery_of_twelve_models_is_judged_in_under_thirty_taps(editing, size, recording):
    page, session = editing()
    before = session.now, session.revision
    page.locator("#go-home").click()
    finger, sent, heading = Finger(page, size), recording(page, "request"), page.locator(".photo-panel h2")
    finger.press("Check a real table")
    finger.press("Recovery")
    with page.expect_file_chooser() as chooser:
        finger.press("Choose a photo")
    chooser.value.set_files(photo_of(DEFENDERS))
    expect(heading).to_have_text("Tap the table's four corners")
    finger.tap(*CORNERS)
    finger.tap(*((*at, 2.5) for at in CARGO[:3]), *OBJECTIVES, *ATTACKERS)
    finger.press("Next")
    finger.tap(*DEFENDERS)
    finger.press("See the verdict")
    expect(heading).to_have_text("Legal, as far as a photo shows")
    assert finger.taps == 29
    expect(page.locator(".surface .zone")).to_have_count(2)
    expect(page.locator(".photo-panel .plain")).to_contain_text("Terrain that you were not asked to tap")
    expect(page.locator(".surface .corner, .surface .span")).to_have_count(0)
    assert page.locator(".photo-panel nav").evaluate("(nav) => nav.scrollWidth <= nav.clientWidth")
    read = [
        at for step in [one for one in sent if one.url.endswith("/photo")][-1].post_data_json["taps"] for at in step
    ]
    misses = list(map(math.dist, read, [*CARGO[:3], *OBJECTIVES, *ATTACKERS, *DEFENDERS]))
    print(f"The taps are read to within {max(misses):.2f} in.")
    assert len(misses) == 20 and max(misses) < 0.25

    finger.press("Back")
    expect(heading).to_have_text("Defender models: 6 marked")
    # Undo takes back the step back, the step to the verdict, and the last tap. That model now stands too far out.
    for _ in range(3):
        finger.press("Undo")
    expect(heading).to_have_text("Defender models: 5 marked")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    finger.tap(ASTRAY)
    finger.press("See the verdict")
    expect(heading).to_have_text("Not legal")
    expect(page.locator(".photo-panel .error li")).to_have_count(1)
    expect(page.locator(".photo-panel .error li")).to_contain_text("in east")
    expect(page.locator(".surface .piece.error")).to_have_attribute("data-id", "d6")
    readable(page)
    assert (session.now, session.revision) == before
    assert all(len(request.post_data_buffer or b"") < 2000 for request in sent)


def test_corners_are_marked_by_keyboard_dragged_and_undone(editing):
    page, _ = editing()
    press(page, "check-photo")
    page.get_by_role("button", name="Turf War").press("Enter")
    expect(page.get_by_label("The size of your table")).to_have_value("30 in x 22 in")
    page.locator("#photo-file").set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"words"})
    expect(page.locator("#photo-screen .wrong")).to_contain_text("notes.jpg cannot be read as a picture")
    readable(page)
    page.locator("#photo-file").set_input_files(photo_of([]))
    expect(page.locator(".surface")).to_be_focused()
    for key in ["Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".photo-panel")).to_contain_text("cannot be a table's corners")
    ring = page.locator(".surface .corner").nth(1)
    with holding(page, at := middle_of(ring), (at[0] - 24, at[1] + 24)):
        expect(page.locator(".loupe")).to_be_visible()
    expect(page.get_by_role("button", name="Next")).to_be_enabled()
    page.keyboard.press("Control+z")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


@on_a_laptop
def test_a_button_is_clicked_though_an_answer_comes_while_it_is_down(editing, size):
    page, _ = editing()
    press(page, "check-photo")
    page.get_by_role("button", name="Turf War").press("Enter")
    expect(page.get_by_label("The size of your table")).to_have_value("30 in x 22 in")
    page.locator("#photo-file").set_input_files(photo_of([]))
    expect(page.locator(".marking:visible")).to_have_attribute("aria-busy", "false")
    with slow_answer(page, "photo"):
        Finger(page, size).tap(CORNERS[0])
        page.locator(".photo-panel").get_by_role("button", name="Undo").hover()
        page.mouse.down()
    page.wait_for_timeout(100)  # time enough for the answer to be drawn, were it not held back
    page.mouse.up()
    expect(page.locator(".surface .corner")).to_have_count(0)


@on_a_laptop
def test_a_refusal_of_the_scenarios_is_told(editing):
    page, _ = editing()
    page.route("**/api/photo_scenarios", lambda route: route.fulfill(status=422, json={"error": "Not today."}))
    press(page, "check-photo")
    expect(page.locator("#photo-screen .wrong")).to_have_text("Not today.")


def test_a_table_is_built_one_group_at_a_time_and_then_its_zones(editing):
    page, _ = editing()
    press(page, "build")
    screen = page.locator("#build-screen")
    # The building is 6 by 4 in about (15, 11), and the container 5 by 2.5 in about (8, 16).
    expect(screen.locator(".figure b")).to_have_text(["12 in", "9 in"])
    expect(screen.locator(".fetch")).to_contain_text(re.compile("1 . Building 6 . 4"))
    expect(screen.locator("text.figure")).to_have_text(["W 12", "S 9"])
    readable(page)
    screen.get_by_role("button", name="Next").click()
    expect(screen.locator("span.figure")).to_have_text(["5½ infrom the west edge", "4¾ infrom the north edge"])
    page.keyboard.press("ArrowRight")
    expect(screen.locator("h2")).to_have_text("Zones and models")
    expect(screen).to_contain_text("Fully within RED")
    screen.get_by_role("button", name="Done").click()
    expect(screen).to_be_hidden()
