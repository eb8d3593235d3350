"""The editor's site, asked without a socket or a browser."""

import json
from typing import NamedTuple

from battlespace.generator.editor.app import create_app
from battlespace.generator.editor.session import Session

PORT = 8123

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


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


class Refused(Exception):
    pass


class Client:
    """Keeps the revision and the view, as the page does. `heard` is every byte that it was sent."""

    def __init__(self, path=None, view="public"):
        self.session = Session(path)
        self.site = create_app(self.session, PORT)
        self.view, self.heard = view, []

    def request(self, path, body=b"{}", method="POST", **headers):
        usual = {"HTTP_HOST": f"127.0.0.1:{PORT}", "CONTENT_TYPE": "application/json"}
        reply = self.site.test_client().open(path, method=method, data=body, environ_overrides=usual | headers)
        self.heard.append(reply.data)
        return Reply(reply.status_code, dict(reply.headers), reply.data)

    def ask(self, route, **question):
        question = {"view": self.view, "revision": self.session.revision, **question}
        status, headers, body = self.request(f"/api/{route}", json.dumps(question).encode())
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

    def piece(self, piece_id):
        return next((piece for piece in self.session.setup.pieces if piece.id == piece_id), None)


def client_for(folder, text=TURF_WAR, name="table.yaml", view="public"):
    (folder / name).write_text(text, encoding="utf-8")
    return Client(folder / name, view)
