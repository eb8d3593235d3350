"""HTTP for the page: who is answered at all, the page's files, and the routes' replies."""

import json
import logging
import threading
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from ...constraints.errors import BattlespaceError
from .field_names import as_field
from .routes import ROUTES, Download, OutOfDate
from .session import Session
from .table_file import ChangedOnDisk

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 200_000  # bytes: the longest that the page sends lists the ids of the locked pieces

_PAGE = Path(__file__).parent / "page"
# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = (
    ("Content-Security-Policy", _POLICY),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
)
_BUG = "Battlespace failed at that, which is its own fault. The terminal has the details."


class _Reply(NamedTuple):
    status: int
    type: str
    body: bytes
    headers: tuple[tuple[str, str], ...] = ()


class EditorSite:
    """A WSGI application."""

    def __init__(self, session: Session, port: int) -> None:
        self._session = session
        endings = (f":{port}", "") if port == 80 else (f":{port}",)
        self._hosts = {name + ending for name in (LOOPBACK, "localhost") for ending in endings}
        self._files = {f"/{path.name}": path for path in _PAGE.iterdir() if path.suffix in _TYPES}
        self._files["/"] = _PAGE / "index.html"
        self._one_at_a_time = threading.Lock()

    def __call__(self, request: Mapping[str, Any], start: Callable[..., Any]) -> Iterable[bytes]:
        reply = self._reply(request)
        headers = [("Content-Type", reply.type), ("Content-Length", str(len(reply.body))), *_HEADERS, *reply.headers]
        start(f"{reply.status} {HTTPStatus(reply.status).phrase}", headers)
        return [] if request["REQUEST_METHOD"] == "HEAD" else [reply.body]

    def _reply(self, request: Mapping[str, Any]) -> _Reply:
        if not self._is_own_page(request):
            return _refusal(403, "The editor answers only its own page. Type the address that the terminal shows.")
        path, method = request["PATH_INFO"], request["REQUEST_METHOD"]
        if file := self._files.get(path):
            if method not in ("GET", "HEAD"):
                return _refusal(405, "This is a file of the page.")._replace(headers=(("Allow", "GET, HEAD"),))
            return _Reply(200, f"{_TYPES[file.suffix]}; charset=utf-8", file.read_bytes())
        if not path.startswith("/api/") or (name := path.removeprefix("/api/")) not in ROUTES:
            return _refusal(404, "There is no such page.")
        if method != "POST":
            return _refusal(405, "This takes a POST.")._replace(headers=(("Allow", "POST"),))
        # No other site's page can send this type without asking first, and the asking is refused.
        if request.get("CONTENT_TYPE", "").partition(";")[0].strip().lower() != "application/json":
            return _refusal(415, "This takes JSON.")
        return self._answer(name, request["wsgi.input"].read(LARGEST_REQUEST))

    def _is_own_page(self, request: Mapping[str, Any]) -> bool:
        """The Host is checked since another site can point its own name at the loopback address."""
        host = request.get("HTTP_HOST", "").lower()
        return (
            host in self._hosts
            and request.get("HTTP_ORIGIN") in (None, f"http://{host}")
            and request.get("HTTP_SEC_FETCH_SITE") in (None, "same-origin", "none")
        )

    def _answer(self, name: str, body: bytes) -> _Reply:
        route, question = ROUTES[name]
        try:
            asked = question.model_validate_json(body)
        except ValidationError:
            return _refusal(400, "The editor cannot use that request. Check what you typed, or load the page again.")
        try:
            with self._one_at_a_time:
                answer = route(self._session, asked)
            if isinstance(answer, Download):
                return _Reply(200, answer.type, answer.content, (("Content-Disposition", answer.disposition),))
            return _json(200, answer)
        except OutOfDate as error:
            return _refusal(409, str(error), "out-of-date")
        except ChangedOnDisk as error:
            return _refusal(409, str(error), "changed-on-disk")
        except BattlespaceError as error:
            return _refusal(422, error.worded(as_field))
        except Exception:
            # Its text may hold a secret, so it goes to the terminal alone.
            logging.getLogger(__name__).exception("The editor failed at %s.", name)
            return _refusal(500, _BUG)


def _json(status: int, data: Any) -> _Reply:
    return _Reply(status, "application/json", json.dumps(data, allow_nan=False, separators=(",", ":")).encode())


def _refusal(status: int, message: str, cause: str | None = None) -> _Reply:
    return _json(status, {"error": message, "cause": cause})
