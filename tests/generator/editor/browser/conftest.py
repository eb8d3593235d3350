"""A real Chromium on the editor's real server. A test that asks for `size` runs at a laptop's and a phone's."""

import shutil
from functools import cache

import pytest
from editor_client import LAPTOP, PHONE, TURF_WAR

from battlespace.generator.editor.session import Session

# Left to itself, Chromium calls its makers at every start, and draws an address bar that costs more than our page.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_UNWANTED = (
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,Translate,HttpsUpgrades,"
    "AutofillServerCommunication,PaintHolding,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
)
_LEAN = ["--disable-gpu", "--disable-software-rasterizer", "--no-first-run", f"--disable-features={_UNWANTED}"]
_PATIENCE = 90_000  # ms. Only a failing test waits this long, and a busy machine may need a good part of it.


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def size(request):
    return request.param


@pytest.fixture(scope="package")
def device():
    """Gives the browser of a laptop, or of a phone with its touch screen. The two share no storage."""
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("there is no chromium on PATH")
    playwright.expect.set_options(timeout=_PATIENCE)
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=program, args=[*_QUIET, *_LEAN])

        @cache
        def of_size(size):
            viewport = {"width": size[0], "height": size[1]}
            context = chromium.new_context(viewport=viewport, has_touch=size == PHONE, is_mobile=size == PHONE)
            context.set_default_timeout(_PATIENCE)
            return context

        yield of_size
        chromium.close()


@pytest.fixture
def browsing(device, serving):
    """Opens an address in a new tab. A script error or a blocked resource fails the test."""
    pages, faults = [], []

    def opening(address, size):
        pages.append(page := device(size).new_page())
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda note: faults.extend([note.text] if "Content Security" in note.text else []))
        page.goto(address)
        page.locator("#pieces path, dialog[open]").first.wait_for(state="attached")
        return page

    yield opening
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def editing(browsing, serving, size, tmp_path, monkeypatch):
    """Opens the page on a file with this text, or on none."""
    monkeypatch.chdir(tmp_path)

    def opening(text=TURF_WAR, name="table.yaml"):
        path = text and tmp_path / name
        if path:
            path.write_text(text, encoding="utf-8")
        return browsing(serving(session := Session(path)), size), session

    return opening
