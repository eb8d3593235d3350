"""HTTP for the page: who is answered at all, the page's files, and the routes' replies."""

import json
import logging
import threading
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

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


def create_app(session: Session, port: int) -> Flask:
    """Make the WSGI application that serves the page, and answers it alone."""
    app = Flask(__name__, static_folder=None)
    app.config |= {"MAX_CONTENT_LENGTH": LARGEST_REQUEST, "PROVIDE_AUTOMATIC_OPTIONS": False}
    app.before_request(partial(_refuse_other_sites, port))
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _reply_to_error)
    files = {f"/{path.name}": path for path in _PAGE.iterdir() if path.suffix in _TYPES}
    for address, path in (files | {"/": _PAGE / "index.html"}).items():
        app.add_url_rule(address, address, partial(_send_file, path))
    one_at_a_time = threading.Lock()
    for name in ROUTES:
        app.add_url_rule(f"/api/{name}", name, partial(_answer, name, session, one_at_a_time), methods=["POST"])
    return app


def _refuse_other_sites(port: int) -> None:
    """Refuse any page but our own. The Host is checked too, as another site can point its name at loopback."""
    endings = (f":{port}", "") if port == 80 else (f":{port}",)
    host = request.headers.get("Host", "").lower()
    if (
        host not in [name + ending for name in (LOOPBACK, "localhost") for ending in endings]
        or request.headers.get("Origin") not in (None, f"http://{host}")
        or request.headers.get("Sec-Fetch-Site") not in (None, "same-origin", "none")
    ):
        abort(403, "The editor answers only its own page. Type the address that the terminal shows.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _send_file(path: Path) -> Response:
    return Response(path.read_bytes(), mimetype=_TYPES[path.suffix])


def _answer(name: str, session: Session, lock: threading.Lock) -> Response:
    # No other site's page can send this type without asking first, and the asking is refused.
    if request.mimetype != "application/json":
        abort(415, "This takes JSON.")
    route, question = ROUTES[name]
    try:
        asked = question.model_validate_json(request.get_data())
    except ValidationError:
        abort(400, "The editor cannot use that request. Check what you typed, or load the page again.")
    with lock:
        answer = route(session, asked)
    if isinstance(answer, Download):
        return Response(answer.content, mimetype=answer.type, headers={"Content-Disposition": answer.disposition})
    return _json(answer)


def _reply_to_error(error: Exception) -> Response:
    match error:
        case HTTPException():
            return _json({"error": error.description, "cause": None}, error.code or 500)
        case OutOfDate() | ChangedOnDisk():
            cause = "out-of-date" if isinstance(error, OutOfDate) else "changed-on-disk"
            return _json({"error": str(error), "cause": cause}, 409)
        case BattlespaceError():
            return _json({"error": error.worded(as_field), "cause": None}, 422)
    # Its text may hold a secret, so it goes to the terminal alone.
    logging.getLogger(__name__).error("The editor failed at %s.", request.endpoint, exc_info=error)
    return _json({"error": _BUG, "cause": None}, 500)


def _json(data: Any, status: int = 200) -> Response:
    return Response(json.dumps(data, allow_nan=False, separators=(",", ":")), status, mimetype="application/json")
