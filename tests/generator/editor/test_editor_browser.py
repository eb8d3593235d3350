import base64
import math
import re

import numpy as np
import pytest
from editor_client import TURF_WAR
from editor_page import hold_and_move, on_screen, place_of, settle
from scenes import TABLES

from battlespace.generator import load

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def warns_on_closing(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_a_model_is_dragged_out_of_its_zone_fixed_and_saved(editing, run):
    page, session = editing()
    expect(page.locator("#verdict")).to_have_text("✓ Legal")
    hold_and_move(page, on_screen(page, 1.5, 6), on_screen(page, 6.05, 7.95))
    expect(page.locator("#violations")).to_contain_text("a1 reaches 6½ in")  # before it is let go
    expect(page.locator("#tape")).to_have_value("W 6, S 8, centre")
    page.mouse.up()
    expect(page.locator("#violations")).to_contain_text("Move it 3½ in west")
    assert place_of(session, "a1") == ((6, 8), 0) and warns_on_closing(page)

    page.locator("#violations button").click()
    expect(page.locator("#pieces .shown")).to_have_attribute("data-key", "a1")
    expect(page.locator("#marks path")).not_to_have_count(0)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#file")).to_have_text("table.yaml · saved")
    assert run("check table.yaml").code == 1

    page.get_by_role("button", name="Fix").click()
    expect(page.locator("#verdict")).to_have_text("✓ Legal")
    page.keyboard.press("Control+s")
    expect(page.locator("#file")).to_have_text("table.yaml · saved")
    assert run("check table.yaml").code == 0 and not warns_on_closing(page)
    assert "# the noodle bar" in session.file.path.read_text()


def test_the_keyboard_and_a_finger_do_what_the_mouse_does(editing):
    page, session = editing(size=(820, 1100), has_touch=True)
    page.locator("#zoom-fit").focus()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Shift+ArrowUp", "r", "r", "l", "ArrowLeft", "Delete"):
        page.keyboard.press(key)
    settle(page)
    assert place_of(session, "b1") == ((15.5, 12), 30)
    page.keyboard.press("Control+z")
    settle(page)
    assert place_of(session, "b1") == ((15.5, 12), 15)

    touch = page.context.new_cdp_session(page)
    # The finger comes down just beside the base.
    with page.expect_response("**/api/move"):
        for kind, points in (("Start", [(2.15, 6)]), ("Move", [(2.4, 7)]), ("Move", [(2.65, 8)]), ("End", [])):
            points = [dict(zip("xy", on_screen(page, *point), strict=True)) for point in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(page.locator("#north")).to_have_value("8")
    settle(page)
    assert place_of(session, "a1") == ((2, 8), 0)
    assert page.evaluate("document.documentElement.scrollWidth") == 820


def test_late_answers_a_lost_server_and_a_change_on_disk_lose_no_work(editing):
    page, session = editing(TURF_WAR.replace("id: c1", 'id: "<img src=x>"'), name="机.yaml")
    held = []

    def hold(route):
        held.extend((route, route.fetch()))
        page.evaluate("document.body.classList.add('held')")

    page.route("**/api/preview", lambda route: route.continue_() if held else hold(route))
    hold_and_move(page, on_screen(page, 1.5, 6), on_screen(page, 9, 9))
    expect(page.locator("body")).to_contain_class("held")
    page.mouse.move(*on_screen(page, 2, 8))
    page.mouse.up()
    settle(page)
    with page.expect_response("**/api/preview"):
        held[0].fulfill(response=held[1])  # which says that a1 is out of its zone

    page.route("**/api/*", lambda route: route.abort())
    page.locator("#undo").click()
    settle(page)
    expect(page.locator("#gone")).to_be_visible()
    assert page.locator("#verdict").inner_text() == "Not checked" and not page.locator("img").count()
    page.unroute("**/api/*")

    session.file.path.write_text(TURF_WAR)
    page.locator("#save").click()
    with page.expect_download() as copy:
        page.get_by_role("button", name="Download my version").click()
    assert copy.value.suggested_filename == "机-copy.yaml" and "at: [2, 8]" in copy.value.path().read_text("utf-8")
    page.locator("#save").click()
    page.get_by_role("button", name="Load the file from disk").click()
    expect(page.locator("#file")).to_have_text("机.yaml · saved")
    expect(page.locator("#gone")).to_be_hidden()
    page.locator("#undo").click()
    settle(page)
    assert place_of(session, "a1") == ((2, 8), 0) and session.file.path.read_text() == TURF_WAR


def test_the_report_follows_a_drop_even_if_its_first_answer_is_lost(editing):
    page, _ = editing()
    gaps = page.locator("#report-rows li", has_text="Narrow gaps")
    expect(page.locator("#report-rows li", has_text="Open share")).to_have_count(1)
    expect(gaps).to_have_count(0)
    page.route("**/api/report", lambda route: route.abort(), times=1)
    hold_and_move(page, on_screen(page, 8, 16), on_screen(page, 15, 14.75))  # half an inch from b1
    page.mouse.up()
    expect(gaps).to_contain_text("too tight")


def test_the_page_starts_on_the_public_view_and_forgets_another(editing):
    page, _ = editing((TABLES / "whats-in-the-box.yaml").read_text("utf-8"))
    assert "value 10" not in page.content()
    page.locator("#view").select_option("defender")
    expect(page.locator("#secret-view")).to_be_visible()
    assert "value 10" in page.content()
    page.locator("#view").select_option("public")
    expect(page.locator("#secret-view")).to_be_hidden()
    assert "value 10" not in page.content()


def test_a_table_is_started_from_nothing(editing):
    page, _ = editing(None)
    page.get_by_label("Scenario").select_option("turf-war")
    page.get_by_label("Terrain").first.select_option("none")
    page.get_by_label("Models a side").fill("none")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator("#starting-trouble")).to_contain_text("whole number")
    page.get_by_label("Models a side").fill("1")
    page.get_by_label("Seed").fill("1")
    page.get_by_role("button", name="Generate").click()
    page.get_by_role("tab", name="Add").click()
    page.get_by_role("button", name="Add Container").click()
    expect(page.locator("#chosen-id")).to_have_text("c1")
    page.locator("#reroll").click()
    page.locator("#save").click()
    expect(page.locator("#file")).to_have_text("turf-war.yaml · saved")
    assert sorted(piece.id for piece in load("turf-war.yaml").pieces) == ["a1", "c1", "d1"]


SPOTS = {(255, 0, 0): (2, 2), (0, 255, 0): (27.5, 19), (0, 0, 255): (15, 11), (255, 0, 255): (4, 20)}
PHOTO = (900, 640)
MIDDLES_OF_COLOURS = """async ([png, colours]) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
  const { width, height } = picture, pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  return colours.map(([red, green, blue]) => {
    let [x, y, count] = [0, 0, 0];
    for (let n = 0; n < width * height; n++) {
      if (Math.hypot(data[4 * n] - red, data[4 * n + 1] - green, data[4 * n + 2] - blue) > 50) continue;
      [x, y, count] = [x + (n % width) + 0.5, y + Math.floor(n / width) + 0.5, count + 1];
    }
    return [x / count, y / count];
  });
}"""


def in_photo(x, y):
    """Through a pinhole 30 in above the table and 14 in beyond its east edge, a little askew, aimed at its centre."""
    eye = np.array([44.0, 6.0, 30.0])
    ahead = (np.array([15, 11, 0]) - eye) / np.linalg.norm(np.array([15, 11, 0]) - eye)
    right = np.cross(ahead, [0, 0, 1]) / np.linalg.norm(np.cross(ahead, [0, 0, 1]))
    ray = np.array([x, y, 0]) - eye
    return tuple(
        np.array([PHOTO[0] / 2, 270]) + 800 * np.array([ray @ right, ray @ np.cross(ahead, right)]) / (ray @ ahead)
    )


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_photo_in_perspective_is_straightened_to_within_a_quarter_inch(editing, tmp_path):
    page, _ = editing()
    circle = [(0.5 * np.cos(turn), 0.5 * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 24)]
    shapes = [((90, 90, 90), [(0, 0), (30, 0), (30, 22), (0, 22)])]
    shapes += [(colour, np.add(circle, at)) for colour, at in SPOTS.items()]
    picture = page.evaluate(
        """([width, height, shapes]) => {
          const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
          pen.fillRect(0, 0, width, height);
          for (const [colour, points] of shapes) {
            pen.fillStyle = `rgb(${colour})`;
            pen.fill(new Path2D(`M${points.join(" ")}Z`));
          }
          return pen.canvas.toDataURL("image/jpeg").split(",")[1];
        }""",
        [*PHOTO, [(colour, [list(map(float, in_photo(*point))) for point in points]) for colour, points in shapes]],
    )
    (tmp_path / "photo.jpg").write_bytes(base64.b64decode(picture))
    sent = []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    page.get_by_role("tab", name="Photo").click()
    page.locator("#photo-file").set_input_files(tmp_path / "photo.jpg")
    expect(page.locator("#cornering")).to_be_visible()
    shown = page.locator("#corner-photo").bounding_box()
    ring = page.locator("#corner-picture button").first
    hold_and_move(page, middle_of(ring), (shown["x"] + 0.7 * shown["width"], shown["y"] + 0.7 * shown["height"]))
    expect(page.locator("#corner-trouble")).to_contain_text("cannot be the corners")
    assert page.locator("#corner-photo").bounding_box() == shown
    page.mouse.up()
    # Seen from the east, the south-west corner is at the top left. A mouse lands on whole pixels.
    for ring, corner in zip(
        page.locator("#corner-picture button").all(), [(0, 0), (0, 22), (30, 22), (30, 0)], strict=True
    ):
        x, y = np.divide(in_photo(*corner), PHOTO)
        target = round(shown["x"] + x * shown["width"]), round(shown["y"] + y * shown["height"])
        hold_and_move(page, middle_of(ring), target)
        page.mouse.up()
    for _ in range(3):
        page.locator("#corner-turn").click()
    page.get_by_role("button", name="Lay it under the map").click()
    page.get_by_label("Photo strength").fill("100")
    expect(page.locator("#photo")).to_have_attribute("href", re.compile("^blob:"))

    # Judged on the screen itself, with the drawing taken away from over it.
    page.evaluate("""async () => {
      for (const id of ["drawing-layer", "notices"]) document.getElementById(id).style.opacity = 0;
      await document.getElementById("photo").decode();
    }""")
    found = page.evaluate(MIDDLES_OF_COLOURS, [base64.b64encode(page.screenshot()).decode(), list(map(list, SPOTS))])
    inch = on_screen(page, 1, 0)[0] - on_screen(page, 0, 0)[0]
    misses = [math.dist(middle, on_screen(page, *at)) / inch for middle, at in zip(found, SPOTS.values(), strict=True)]
    print(f"The spots are off by at most {max(misses):.3f} in.")
    assert all(miss < 0.25 for miss in misses)
    assert max(sent, default=0) < 200

    page.locator("#open").click()
    page.get_by_role("button", name="table.yaml").click()
    expect(page.locator("#photo")).not_to_have_attribute("href", re.compile("."))
