"""A real Chromium on the editor's real server, and a cheaper map for the tests that do not look at it."""

import shutil
import threading

import pytest
from editor_client import TURF_WAR

from battlespace.constraints.errors import Change
from battlespace.generator.editor.server import server_for
from battlespace.generator.editor.session import Session

# Left to itself, Chromium calls its makers at every start.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PATIENCE = 180_000  # ms. Only a failing test waits this long, and a busy machine may need a good part of it.


@pytest.fixture
def undrawn(monkeypatch):
    """The map has its frame and nothing in it, which saves most of the time that a request takes."""
    for name in ("draw_map", "marked_ground"):
        monkeypatch.setattr(f"battlespace.output.map.board_frame.{name}", lambda *_, **__: None)


@pytest.fixture
def unadvised(monkeypatch):
    """A refusal tries no other requests, which takes seconds."""

    def advise(refusal, *_):
        refusal.changes = (Change("leaving out", {"use_all": ""}),)

    monkeypatch.setattr("battlespace.generator.search.search.advise", advise)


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
def editing(browser, tmp_path, monkeypatch):
    """Opens the page on a file with this text, or on none. A script error or a blocked resource fails the test."""
    monkeypatch.chdir(tmp_path)
    opened, faults = [], []

    def opening(text=TURF_WAR, size=(1100, 640), name="table.yaml", **options):
        path = text and tmp_path / name
        if path:
            path.write_text(text, encoding="utf-8")
        server = server_for(session := Session(path), 0)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        opened.append((page, server, thread))
        page.set_default_timeout(_PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda note: faults.extend([note.text] * ("Content Security" in note.text)))
        page.goto(f"http://127.0.0.1:{server.effective_port}/")
        page.locator("#pieces path" if path else "dialog[open]").first.wait_for(state="attached")
        return page, session

    yield opening
    for page, server, thread in opened:
        page.close()
        server.task_dispatcher.shutdown()
        # Closed from its own thread, since that is waiting on the sockets.
        server.trigger.pull_trigger(lambda server=server: server.asyncore.close_all(server._map))
        thread.join()
    assert not faults
