"""How long the editor takes to answer a re-roll, and one step of a drag. speed.py reports both."""

import time
from dataclasses import replace

import numpy as np

from battlespace.constraints.model.setup import Setup
from battlespace.generator import generate
from battlespace.generator.editor.server import create_app
from battlespace.generator.editor.session import Session

PIECES, STEPS = 60, 40


def sixty_pieces(scenario: str) -> Setup:
    """A dense table with ten models a side, less as much of its smallest terrain as leaves 60 pieces."""
    setup = generate(scenario, seed=1, board="48x36", models=10, kit="city", density="dense", effort=0)
    spare = [p for p in setup.pieces if p.kind in ("obstacle", "barrier")][::-1][: len(setup.pieces) - PIECES]
    setup = replace(setup, pieces=tuple(piece for piece in setup.pieces if piece not in spare))
    assert len(setup.pieces) == PIECES, len(setup.pieces)
    return setup


def recheck_seconds(scenario: str) -> list[float]:
    """The CPU time of each request, from its JSON to the reply's, as a model and a container go to random places."""
    session = Session(None)
    session.change(setup := sixty_pieces(scenario))
    site, sight = create_app(session, 8000).test_client(), session.view_for("public")
    frame, _ = sight.board.frames[0], sight.verdict  # the page has been sent both before anything is dragged
    dragged = [next(piece.id for piece in setup.pieces if piece.kind == kind) for kind in ("model", "container")]
    places = np.random.default_rng(1).uniform(0, (setup.board.width, setup.board.height), (STEPS, 2)).tolist()
    seconds, statuses = [], []
    for number, (x, y) in enumerate(places):
        question = {"revision": session.revision, "id": dragged[number % 2], "to": frame.point((x, y)), "reach": 2}
        start = time.process_time()
        statuses.append(site.post("/api/preview", json=question, base_url="http://127.0.0.1:8000").status)
        seconds.append(time.process_time() - start)
    assert set(statuses) == {"200 OK"}, statuses
    return seconds


def reroll_seconds(scenario: str, times: int) -> list[float]:
    """The CPU time of each re-roll of a default table, up to the reply with its map."""
    session = Session(None)
    session.change(generate(scenario, seed=1))
    site, seconds = create_app(session, 8000).test_client(), []
    for _ in range(times):
        start = time.process_time()
        reply = site.post("/api/reroll", json={"revision": session.revision}, base_url="http://127.0.0.1:8000")
        seconds.append(time.process_time() - start)
        assert reply.status == "200 OK", reply.text
    return seconds
