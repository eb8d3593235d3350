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


_HARD_TO_USE = """(isPhone) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colours) => {
    for (const colour of ["white", ...colours]) (pen.fillStyle = colour), pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((part) =>
      part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const grounds = (one) => (one ? [...grounds(one.parentElement), getComputedStyle(one).backgroundColor] : []);
  const faults = [], root = document.querySelector("dialog[open]") ?? document.body;
  for (const one of root.querySelectorAll(":not(svg, svg *, option, :disabled, :disabled *, .unseen)")) {
    if (!one.checkVisibility({ visibilityProperty: true })) continue;
    const called = `${one.tagName} ${one.id} ${one.ariaLabel ?? one.textContent.slice(0, 30)}`;
    const isField = one.matches("select, textarea, input:not([type])");
    if (isField || [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) {
      const ratio = paint(grounds(one)) / paint([...grounds(one), getComputedStyle(one).color]);
      if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`faint: ${called}`);
    }
    if (!one.matches("button, select, textarea, input, summary, a")) continue;
    if (!(one.ariaLabel || one.labels?.length || one.textContent.trim())) faults.push(`nameless: ${called}`);
    const { width, height } = ((!isField && one.closest("label")) || one).getBoundingClientRect();
    if (isPhone && Math.min(width, height) < 43.5) faults.push(`small: ${called}`);
  }
  const isWide = (one) => one.scrollWidth > one.clientWidth + 1;
  return [...faults, ...([...document.querySelectorAll("html, .scroll")].some(isWide) ? ["too wide"] : [])];
}"""


def readable(page):
    """Assert that text meets WCAG AA in both themes, that controls have names, and that on a phone they are 44 px."""
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        assert (theme, page.evaluate(_HARD_TO_USE, page.viewport_size["width"] < 600)) == (theme, [])
