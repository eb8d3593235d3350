"""A real Chromium on the editor's real server, and a cheaper map for the tests that do not look at it."""

import shutil
import threading

import pytest
from editor_client import LAPTOP, PHONE, TURF_WAR

from battlespace.constraints.errors import Change
from battlespace.generator.editor.seats import HOST
from battlespace.generator.editor.server import server_for
from battlespace.generator.editor.session import Session

# Left to itself, Chromium calls its makers at every start.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PATIENCE = 90_000  # ms. Only a failing test waits this long, and a busy machine may need a good part of it.


@pytest.fixture
def undrawn(monkeypatch):
    """The map has its frame and nothing in it, which saves most of the time that a request takes."""
    for name in ("draw_map", "ground_of"):
        monkeypatch.setattr(f"battlespace.output.map.board_frame.{name}", lambda *_, **__: None)

    def pieces_on_floor(canvas, view, frame, window):
        return [piece for piece in view.raid.pieces if piece.at and view.raid.site.floor_of(piece.room) == frame.floor]

    monkeypatch.setattr("battlespace.output.games.cqb.sheet.draw_floor", pieces_on_floor)


@pytest.fixture
def unadvised(monkeypatch):
    """A refusal tries no other requests, which takes seconds."""

    def advise(refusal, *_):
        refusal.changes = (Change("leaving out", {"use_all": ""}),)

    monkeypatch.setattr("battlespace.generator.search.search.advise", advise)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """What the user owns is remembered in the test's folder, and this computer is on no network but loopback."""
    monkeypatch.setattr("typer.get_app_dir", lambda name: tmp_path / "settings" / name)
    monkeypatch.setattr("ifaddr.get_adapters", list)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("there is no chromium on PATH")
    playwright.expect.set_options(timeout=_PATIENCE)
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=program, args=[*_QUIET, "--disable-gpu", "--no-first-run"])
        yield chromium
        chromium.close()


@pytest.fixture
def serving():
    """Runs the real server for a session, on loopback addresses, and gives the address of the computer's own page."""
    running = []

    def serve(session, port=0):
        server = server_for(session, port)
        running.append((server, thread := threading.Thread(target=server.run, daemon=True)))
        thread.start()
        return f"http://127.0.0.1:{server.effective_port}/{f'{session.links.key_for(HOST)}/' if session.links else ''}"

    def end():
        while running:
            server, thread = running.pop()
            server.task_dispatcher.shutdown()
            # Closed from its own thread, since that is waiting on the sockets.
            server.trigger.pull_trigger(lambda server=server: server.asyncore.close_all(server._map))
            thread.join()

    serve.end = end
    yield serve
    end()


@pytest.fixture
def browsing(browser, serving):
    """Opens an address in a browser of its own. A script error or a blocked resource fails the test."""
    pages, faults = [], []

    def opening(address, size=LAPTOP, **options):
        touch = {"has_touch": True, "is_mobile": True} if size == PHONE else {}
        pages.append(page := browser.new_page(viewport={"width": size[0], "height": size[1]}, **touch | options))
        page.set_default_timeout(_PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda note: faults.extend([note.text] * ("Content Security" in note.text)))
        page.goto(address)
        page.locator("#pieces path, dialog[open]").first.wait_for(state="attached")
        return page

    yield opening
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def editing(browsing, serving, tmp_path, monkeypatch):
    """Opens the page on a file with this text, or on none."""
    monkeypatch.chdir(tmp_path)

    def opening(text=TURF_WAR, size=LAPTOP, name="table.yaml", **options):
        path = text and tmp_path / name
        if path:
            path.write_text(text, encoding="utf-8")
        return browsing(serving(session := Session(path)), size, **options), session

    return opening
