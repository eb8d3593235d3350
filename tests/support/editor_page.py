"""Working the editor's page in a browser."""


def on_screen(page, x, y):
    """Of a table of 30 by 22 in, by where its edges are drawn."""
    left, top, width, height = page.evaluate(
        """() => {
          const board = document.querySelector("#drawing .board"), box = board.getBBox(), to = board.getScreenCTM();
          return [to.a * box.x + to.e, to.d * box.y + to.f, to.a * box.width, to.d * box.height];
        }"""
    )
    return left + width * x / 30, top + height * (1 - y / 22)


def hold_and_move(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)


def place_of(session, piece_id):
    return next((piece.at, piece.angle) for piece in session.setup.pieces if piece.id == piece_id)


def settle(page):
    page.locator('#map[aria-busy="false"]').wait_for(state="attached")
    page.locator("#turn:not([aria-disabled])").wait_for(state="attached")


def pick(page, piece_id):
    page.locator("#list-tab").click()
    page.locator(f'[data-key="piece {piece_id}"]').click()


def press(page, button_id):
    """A button of the toolbar, which may be in the menu."""
    if not page.locator(f"#{button_id}").is_visible():
        page.locator("#more").click()
    page.locator(f"#{button_id}").click()


def in_sight(page, selector):
    box, screen = page.locator(selector).bounding_box(), page.viewport_size
    return all(0 <= box[axis] <= screen[side] - box[side] for axis, side in (("x", "width"), ("y", "height")))
