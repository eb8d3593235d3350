"""The real server, cheaper maps and tables, and a computer that remembers nothing outside them."""

from contextlib import ExitStack
from itertools import count

import pytest
from editor_server import running

from battlespace.constraints.errors import Change
from battlespace.generator import generate
from battlespace.generator.editor.seats import HOST


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    """A table that the editor makes is not improved, and is the same on every run."""
    seeds = count(1)

    def generating(scenario, **options):
        return generate(scenario, **{"seed": next(seeds), **options, "effort": 0})

    monkeypatch.setattr("battlespace.generator.editor.regenerate.generate", generating)


@pytest.fixture
def undrawn(monkeypatch):
    """The map has its frame and nothing in it, which saves most of the time that a request takes."""
    for name in ("draw_map", "marked_ground_of"):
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


@pytest.fixture
def serving():
    """Runs the real server for a session, on loopback addresses, and gives the address of the computer's own page."""
    with ExitStack() as servers:

        def serve(session, port=0):
            port = servers.enter_context(running(session, port)).effective_port
            return f"http://127.0.0.1:{port}/{f'{session.links.key_for(HOST)}/' if session.links else ''}"

        serve.end = servers.close
        yield serve
