"""The editor's site, asked without a socket or a browser."""

import json
from copy import copy
from functools import cache
from typing import NamedTuple

from pdf_reading import page_texts

from battlespace.generator import generate
from battlespace.generator.editor.page_state import revision_for
from battlespace.generator.editor.server import create_app
from battlespace.generator.editor.session import Session
from battlespace.generator.editor.sharing import HOST, Links, Seat

PORT = 8123
SHARED_AT = "127.0.0.2"
LAPTOP, PHONE = (1280, 680), (390, 720)

# The attacker's L is the west edge and the west half of the south one; the defender's is opposite.
TURF_WAR = """\
# Friday's table
scenario: turf-war
board: [30, 22]
pieces:
  - {id: b1, kind: building, at: [15, 11], size: [6, 4]}   # the noodle bar
  - {id: c1, kind: container, at: [8, 16]}
  - {id: a1, kind: model, side: attacker, tags: [leader], at: [1.5, 6], diameter: 1}
  - {id: a2, kind: model, side: attacker, at: [6, 1.5], diameter: 1}
  - {id: d1, kind: model, side: defender, tags: [leader], at: [28.5, 16], diameter: 1}
"""

# With its edge chosen, the attacker is to deploy within RED (3 in) of the west edge.
MULE_IN_TURN = """\
scenario: the-mule
players_place: true
choices: {edge: west}
pieces:
  - {id: a1, kind: model, side: attacker, tags: [leader], diameter: 1}
  - {id: a2, kind: model, side: attacker, diameter: 1}
  - {id: d1, kind: model, side: defender, tags: [leader], diameter: 1}
"""


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Refused(Exception):
    pass


class Client:
    """Keeps the revision and the view, as the page does. `heard` is every byte that it was sent."""

    def __init__(self, path=None, view="public", shared=False, drafts=None):
        self.session = Session(path, Links(SHARED_AT, PORT) if shared else None, drafts)
        self.site = create_app(self.session, PORT)
        self.view, self.heard, self.seat = view, [], HOST

    def with_link(self, view):
        """Another page on the same shared editor, opened by the link for this view."""
        other = copy(self)
        other.view, other.heard, other.seat = view, [], Seat(view)
        return other

    def request(self, path, body=b"{}", method="POST", **headers):
        usual = {
            "HTTP_HOST": f"{'127.0.0.1' if self.seat.is_host else SHARED_AT}:{PORT}",
            "CONTENT_TYPE": "application/json",
        }
        reply = self.site.test_client().open(path, method=method, data=body, environ_overrides=usual | headers)
        self.heard.append(reply.data)
        return Reply(reply.status_code, dict(reply.headers), reply.data)

    def ask(self, route, locked=(), **question):
        """`locked` are pieces to lock for this request alone, even if the view does not show them."""
        (locks := self.session.locks_of(self.seat)).update(locked)
        try:
            return self._ask(route, question)
        finally:
            locks.difference_update(locked)

    def _ask(self, route, question):
        question = {"view": self.view, "revision": revision_for(self.session, self.seat), **question}
        key = f"/{self.session.links.key_for(self.seat)}" if self.session.links else ""
        status, headers, body = self.request(f"{key}/api/{route}", json.dumps(question).encode())
        if status != 200:
            raise Refused(f"{status} {json.loads(body)['error']}")
        return json.loads(body) if headers["Content-Type"] == "application/json" else body

    def point(self, x, y, frame=0):
        """Where that place on the table is in the drawing."""
        return self.session.view_for(self.view).board.frames[frame].point((x, y))

    def drag(self, piece_id, x, y, route="move", reach=0.3, **more):
        scale = self.session.view_for(self.view).board.frames[0].scale
        return self.ask(route, id=piece_id, to=self.point(x, y), reach=reach * scale, **more)

    def add(self, name, x=15, y=11, group=None):
        shelf = self.ask("state")["table"]["shelf"]
        index = next(n for n, entry in enumerate(shelf) if entry["name"] == name and group in (None, entry["group"]))
        return self.piece(self.ask("add", index=index, near=self.point(x, y))["select"])

    def fields(self, subject=None):
        return {field["label"]: field for field in self.ask("fields", id=subject)["fields"]}

    def set(self, subject, label, value):
        return self.ask("set_field", id=subject, key=self.fields(subject)[label]["key"], value=value)

    def piece(self, piece_id):
        return next((piece for piece in self.session.setup.pieces if piece.id == piece_id), None)


def client_for(folder, text=TURF_WAR, name="table.yaml", view="public", shared=False):
    (folder / name).write_text(text, encoding="utf-8")
    return Client(folder / name, view, shared)


@cache
def first_page(pdf):
    return page_texts(pdf)[0]


_SMALL = {"cqb-raid": {"site": "row-house"}, "service-denial": {}, "classic-firefight": {"models": 2, "kit": "none"}}


@cache
def small_table(scenario):
    """One generated table of each game that has code of its own, for all the editor's tests."""
    return generate(scenario, seed=1, effort=0, **_SMALL[scenario])


def client_on(setup, folder, view="public", shared=False):
    client = Client(folder / "table.yaml", view, shared)
    client.session.change(setup)
    return client
