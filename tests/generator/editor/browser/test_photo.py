"""Tracing a photo."""

import io
import math
import re

import numpy as np
from editor_page import on_screen
from PIL import Image, ImageDraw

from .gestures import do, expect, holding, middle_of, open_tab

SPOTS = {(255, 0, 0): (2, 2), (0, 255, 0): (27.5, 19), (0, 0, 255): (15, 11), (255, 0, 255): (4, 20)}
PHOTO = (900, 640)


def in_photo(x, y):
    """Through a pinhole 30 in above the table and 14 in beyond its east edge, a little askew, aimed at its centre."""
    eye = np.array([44.0, 6.0, 30.0])
    ahead = (np.array([15, 11, 0]) - eye) / np.linalg.norm(np.array([15, 11, 0]) - eye)
    right = np.cross(ahead, [0, 0, 1]) / np.linalg.norm(np.cross(ahead, [0, 0, 1]))
    ray = np.array([x, y, 0]) - eye
    return tuple(
        np.array([PHOTO[0] / 2, 270]) + 800 * np.array([ray @ right, ray @ np.cross(ahead, right)]) / (ray @ ahead)
    )


def photo_of_spots():
    circle = [(0.5 * np.cos(turn), 0.5 * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 24)]
    shapes = [((90, 90, 90), [(0, 0), (30, 0), (30, 22), (0, 22)])]
    pen = ImageDraw.Draw(photo := Image.new("RGB", PHOTO))
    for colour, points in [*shapes, *((colour, np.add(circle, at)) for colour, at in SPOTS.items())]:
        pen.polygon([in_photo(*point) for point in points], colour)
    photo.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg.getvalue()}


def middle_of_colour(screen, colour):
    rows, columns = np.nonzero(np.linalg.norm(screen - colour, axis=2) <= 50)
    return columns.mean() + 0.5, rows.mean() + 0.5


def test_a_photo_in_perspective_is_straightened_to_within_a_quarter_inch(editing, recording):
    page, _ = editing()
    sent = recording(page, "request")
    open_tab(page, "tracing")
    page.locator("#photo-file").set_input_files(photo_of_spots())
    expect(page.locator("#cornering")).to_be_visible()
    shown, rings = page.locator("#corner-photo").bounding_box(), page.locator("#corner-picture button").all()

    def shown_at(x, y):
        """A pointer lands on whole pixels."""
        return round(shown["x"] + x * shown["width"]), round(shown["y"] + y * shown["height"])

    with holding(page, middle_of(rings[0]), shown_at(0.6, 0.6)):
        expect(page.locator("#corner-trouble")).to_contain_text("cannot be the corners")
        assert page.locator("#corner-photo").bounding_box() == shown
    # Seen from the east, the south-west corner is at the top left.
    for ring, corner in zip(rings, [(0, 0), (0, 22), (30, 22), (30, 0)], strict=True):
        with holding(page, middle_of(ring), shown_at(*np.divide(in_photo(*corner), PHOTO))):
            pass
    page.locator("#corner-turn").click(click_count=3)
    page.locator("#straighten").click()
    page.get_by_label("Photo strength").fill("100")
    expect(page.locator("#photo")).to_have_attribute("href", re.compile("^blob:"))

    # Judged on the screen itself, with the drawing taken away from over it.
    page.evaluate("""async () => {
      for (const id of ["drawing-layer", "names", "notices"]) document.getElementById(id).style.opacity = 0;
      await document.getElementById("photo").decode();
    }""")
    screen = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), dtype=np.int16)
    inch = on_screen(page, 1, 0)[0] - on_screen(page, 0, 0)[0]
    misses = [math.dist(middle_of_colour(screen, colour), on_screen(page, *at)) / inch for colour, at in SPOTS.items()]
    print(f"The spots are off by at most {max(misses):.3f} in.")
    assert all(miss < 0.25 for miss in misses)
    assert all(len(request.post_data_buffer or b"") < 200 for request in sent)

    do(page, "open")
    page.get_by_role("button", name="table.yaml").click()
    expect(page.locator("#photo")).not_to_have_attribute("href", re.compile("."))
