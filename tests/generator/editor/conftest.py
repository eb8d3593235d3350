"""The real server, cheaper maps and tables, and a computer that remembers nothing outside them."""

from collections import deque
from contextlib import ExitStack
from itertools import count

import pytest
from editor_server import running

from battlespace.constraints.errors import Change
from battlespace.generator import generate
from battlespace.generator.editor.player_view import PlayerView
from battlespace.generator.editor.sharing import HOST
from battlespace.output.pages.sheet import render_pdf


def remembering(function):
    """Wrap a pure function so that it keeps its latest answers. The arguments need not be hashable."""
    answers = deque(maxlen=100)

    def answer(*args, **options):
        for asked, answered in tuple(answers):
            if asked == (args, options):
                return answered
        answers.append(((args, options), answered := function(*args, **options)))
        return answered

    return answer


_drawn_view, _undrawn_view, _generated, _printed = map(remembering, (PlayerView, PlayerView, generate, render_pdf))


@pytest.fixture(autouse=True)
def only_once(monkeypatch):
    """Tests pass through the same tables, above all at a second width. Each is checked, drawn and printed once."""
    monkeypatch.setattr("battlespace.generator.editor.session.PlayerView", _drawn_view)
    monkeypatch.setattr("battlespace.generator.editor.routes.files.render_pdf", _printed)


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    """A table that the editor makes is not improved, and is the same on every run."""
    seeds = count(1)

    def generating(scenario, **options):
        return _generated(scenario, **{"seed": next(seeds), **options, "effort": 0})

    monkeypatch.setattr("battlespace.generator.editor.regenerate.generate", generating)


@pytest.fixture
def undrawn(monkeypatch, only_once):
    """The map has its frame and nothing in it, which saves most of the time that a request takes."""
    monkeypatch.setattr("battlespace.generator.editor.session.PlayerView", _undrawn_view)
    for name in ("draw_map", "marked_ground_of"):
        monkeypatch.setattr(f"battlespace.output.game_drawing.{name}", lambda *_, **__: None)
    monkeypatch.setattr("battlespace.output.games.cqb.sheet.draw_floor", lambda *_: [])


@pytest.fixture
def unadvised(monkeypatch):
    """A refusal tries no other requests, which takes seconds."""

    def advise(refusal, *_):
        refusal.changes = (Change("leaving out", {"use_all": ""}),)

    monkeypatch.setattr("battlespace.generator.search.search.advise", advise)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """This computer is on no network but loopback."""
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
