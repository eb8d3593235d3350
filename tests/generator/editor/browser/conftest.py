"""A real Chromium on the editor's real server. A test that asks for `size` runs at a laptop's and a phone's."""

import json
import shutil
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from editor_client import LAPTOP, PHONE, TURF_WAR
from editor_server import running

from battlespace.generator.editor import server as app
from battlespace.generator.editor.session import Session

# Left to itself, Chromium calls its makers at every start, and draws an address bar that costs more than our page.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_UNWANTED = (
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,Translate,HttpsUpgrades,"
    "AutofillServerCommunication,PaintHolding,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance"  # so that a tab keeps its process
)
_LEAN = ["--disable-gpu", "--disable-software-rasterizer", "--no-first-run", f"--disable-features={_UNWANTED}"]
# Otherwise it guesses at the meaning of every field whenever the page draws one.
_NO_AUTOFILL = {
    "autofill": {"profile_enabled": False, "credit_card_enabled": False},
    "credentials_enable_service": False,
}
_PATIENCE = 90_000  # ms. Only a failing test waits this long, and a busy machine may need a good part of it.


@contextmanager
def listening(page, event, listener):
    page.on(event, listener)
    try:
        yield
    finally:
        page.remove_listener(event, listener)


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def size(request):
    return request.param


@pytest.fixture(scope="package")
def device(tmp_path_factory):
    """Gives the browser of a laptop, or of a phone with its touch screen. The two share no storage."""
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("there is no chromium on PATH")
    playwright.expect.set_options(timeout=_PATIENCE)
    with playwright.sync_playwright() as driver, ExitStack() as browsers:

        @cache
        def of_size(size):
            (profile := tmp_path_factory.mktemp("chromium") / "Default").mkdir()
            (profile / "Preferences").write_text(json.dumps(_NO_AUTOFILL))
            screen = {"viewport": {"width": size[0], "height": size[1]}}
            touch = {"has_touch": size != LAPTOP, "is_mobile": size != LAPTOP}
            browser = driver.chromium.launch_persistent_context(
                profile.parent, executable_path=program, args=[*_QUIET, *_LEAN], **screen, **touch
            )
            browser.set_default_timeout(_PATIENCE)
            return browsers.enter_context(browser)

        yield of_size


@pytest.fixture
def browsing(device, serving, request):
    """Loads an address in the tab of a size. A script error or a blocked resource fails the test.

    The tab is used again by the next test, since a new one costs more than most tests do.
    """
    faults, failures = [], request.session.testsfailed

    def leave(page):
        if request.session.testsfailed > failures:
            page.close()  # a button may still be held down
        else:
            page.evaluate("window.fetch = () => new Promise(() => {}), null")  # so that it asks the next server nothing

    def note_block(note):
        faults.extend([note.text] if "Content Security" in note.text else [])

    def opening(address, size):
        page = next(iter(device(size).pages), None) or device(size).new_page()
        visits.callback(leave, page)
        visits.enter_context(listening(page, "pageerror", lambda error: faults.append(error.message)))
        visits.enter_context(listening(page, "console", note_block))
        page.goto(address)
        page.locator("#drawing > g, #home:not([hidden])").first.wait_for(state="attached")
        return page

    with ExitStack() as visits:
        yield opening
    assert not faults


@pytest.fixture
def recording():
    """Gives a list that collects a page's events of one name, such as its requests, until the test ends."""

    def record(page, event):
        events = []
        listeners.enter_context(listening(page, event, lambda one: events.append(one)))
        return events

    with ExitStack() as listeners:
        yield record


@pytest.fixture(scope="package")
def server():
    """One server for all tests, so that the page's files have one address and the browser can keep them."""
    with running(Session(None)) as server:
        yield server


@pytest.fixture
def editing(browsing, server, size, tmp_path, monkeypatch):
    """Opens the page on a new session, for a file with this text or for none."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(app, "_HEADERS", dict(app._HEADERS) | {"Cache-Control": "max-age=3600"})

    def opening(text=TURF_WAR, name="table.yaml", drafts=None):
        path = text and tmp_path / name
        if path:
            path.write_text(text, encoding="utf-8")
        server.application = app.create_app(session := Session(path, drafts=drafts), int(server.effective_port))
        return browsing(f"http://127.0.0.1:{server.effective_port}/", size), session

    return opening
