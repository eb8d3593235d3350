"""The editor's HTTP server: who is answered at all, the page's files, and running until Ctrl-C."""

import errno
import json
import logging
import os
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, abort, request
from pydantic import ValidationError
from pydantic_core import to_jsonable_python
from waitress.server import create_server
from werkzeug.exceptions import HTTPException, NotFound

from ...constraints.errors import BadOption, BattlespaceError
from ...constraints.views import REFEREE
from ...constraints.words import listed
from ..settings import settings_folder
from .fields import as_field, page_words
from .routes import ROUTES
from .routes.context import Download, NotYours, OutOfDate, RequestContext
from .session import Session
from .sharing import HOST, Links, Seat, address_to_share, code_lines, local_addresses
from .table_file import ChangedOnDisk

_LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 200_000  # bytes: the longest that the page sends is a kit or a team file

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
_OWN_NAMES = (_LOOPBACK, "localhost")
_BUG = "Battlespace failed at that, which is its own fault. The terminal has the details."
_DEAD_LINK = (
    "This link opens no table now: sharing was ended, or another table was started. Ask for your link again. "
    "On the computer that runs the editor, use the address that its terminal shows."
)
_NOTICE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<title>Battlespace</title><h1>Battlespace</h1><p>{}</p></html>"
)


class _NoLink(NotYours):
    """The request has no key, or a wrong one."""


def create_app(session: Session, port: int) -> Flask:
    """Make the WSGI application that serves the page, and answers it alone."""
    app = Flask(__name__, static_folder=None)
    app.config |= {"MAX_CONTENT_LENGTH": LARGEST_REQUEST, "PROVIDE_AUTOMATIC_OPTIONS": False}

    @app.before_request
    def refuse_strangers() -> None:
        _admit(session, port)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    app.register_error_handler(Exception, _reply_to_error)
    # The page's own addresses are relative, so each of its requests has the key that its link had.
    start = "/<key>" if session.links else ""
    files = [path.name for path in _PAGE.iterdir() if path.suffix in _TYPES]
    app.add_url_rule(f"{start}/", "page", partial(_send_file, "index.html"))
    app.add_url_rule(f"{start}/{_any_name(files)}", "file", _send_file)
    answer = partial(_answer, session, port)
    app.add_url_rule(f"{start}/api/{_any_name(ROUTES)}", "route", answer, methods=["POST"])
    return app


def _any_name(names: Iterable[str]) -> str:
    """Write the part of a URL rule that matches these names and no others, and passes the match as `name`."""
    return f"<any({', '.join(map(repr, names))}):name>"


def _admit(session: Session, port: int) -> Seat:
    """Find who asks, or refuse them. On a shared editor even the computer's own page needs its key."""
    links = session.links
    name = _host_name((*_OWN_NAMES, links.address) if links else _OWN_NAMES, port)
    seat = links.seat_with(request.path.split("/")[1]) if links else HOST
    if not seat or (links and seat.is_host and (name not in _OWN_NAMES or request.remote_addr != _LOOPBACK)):
        raise _NoLink(_DEAD_LINK)
    return seat


def _host_name(names: tuple[str, ...], port: int) -> str:
    """Refuse any page but our own. The Host is checked too, as another site can point its name at our address."""
    endings = (f":{port}", "") if port == 80 else (f":{port}",)
    host = request.headers.get("Host", "").lower()
    if (
        host not in [name + ending for name in names for ending in endings]
        or request.headers.get("Origin") not in (None, f"http://{host}")
        or request.headers.get("Sec-Fetch-Site") not in (None, "same-origin", "none")
    ):
        abort(403, "The editor answers only its own page. Type the address that the terminal shows.")
    return host.partition(":")[0]


def _send_file(name: str, key: str = "") -> Response:
    path = _PAGE / name
    return Response(path.read_bytes(), mimetype=_TYPES[path.suffix])


def _answer(session: Session, port: int, name: str, key: str = "") -> Response:
    # No other site's page can send this type without asking first, and the asking is refused.
    if request.mimetype != "application/json":
        abort(415, "This takes JSON.")
    route = ROUTES[name]
    if not route.is_open_to(_admit(session, port)):
        raise NotYours("Your link does not allow that. It is done on the computer that runs the editor.")
    try:
        asked = route.question.model_validate_json(request.get_data())
    except ValidationError:
        abort(400, "The editor cannot use that request. Check what you typed, or load the page again.")
    with session.lock:
        # Admitted again, as the table may have become another while the request waited.
        answer = route.reply_to(RequestContext(session, _admit(session, port), asked))
        session.keep_draft()
    if isinstance(answer, Download):
        disposition = f"attachment; filename*=UTF-8''{quote(answer.name)}"
        return Response(answer.content, mimetype=answer.type, headers={"Content-Disposition": disposition})
    return _json(answer)


def _reply_to_error(error: Exception) -> Response:
    """Answer the page's own requests with data, and an address that was opened with a page."""
    status, words, cause = _explain(error)
    if request.method == "GET":
        return Response(_NOTICE.format(escape(words)), status, mimetype="text/html")
    return _json({"error": words, "cause": cause}, status)


def _explain(error: Exception) -> tuple[int, str, str | None]:
    """Return an error's status, its words for the user, and its cause for the page."""
    match error:
        case NotFound():
            return 404, _DEAD_LINK, "no-link"
        case HTTPException():
            return error.code or 500, error.description or "", None
        case OutOfDate() | ChangedOnDisk():
            return 409, str(error), "out-of-date" if isinstance(error, OutOfDate) else "changed-on-disk"
        case NotYours():
            return 403, str(error), "no-link" if isinstance(error, _NoLink) else None
        case BattlespaceError():
            return 422, page_words(error.worded(as_field)), None
    # Its text may hold a secret, so it goes to the terminal alone.
    logging.getLogger(__name__).error("The editor failed at %s.", request.path.rpartition("/")[2], exc_info=error)
    return 500, _BUG, None


def _json(data: Any, status: int = 200) -> Response:
    text = json.dumps(data, allow_nan=False, separators=(",", ":"), default=to_jsonable_python)
    return Response(text, status, mimetype="application/json")


def serve(
    path: Path | None, port: int, say: Callable[[str], None], open_browser: bool, share: bool, at: str | None
) -> None:
    """Run the editor. A table that is carried on keeps its port and address, unless others are given."""
    links = Links(address_to_share(at)) if share else None
    session = Session(path, links, settings_folder() / "drafts")
    last = session.carried_on
    if links and last and not at and last.address in local_addresses():
        links.address = last.address
    try:
        server = server_for(session, port or (last.port if last else 0))
    except BadOption:
        if port or not last:
            raise
        server = server_for(session, 0)
    address = f"http://{_LOOPBACK}:{server.effective_port}/{f'{links.host_key}/' if links else ''}"
    lines = [f"The editor is at {address}", *_table_lines(session), *(_link_lines(session, links) if links else ())]
    session.keep_draft()
    with suppress(KeyboardInterrupt):
        for line in lines:
            say(line)
        say(session.draft_trouble or "Keep this window open while you work. Ctrl-C ends it.")
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()
    session.stop_event()
    fate = "lost" if session.draft_trouble else "kept as a draft, and the same command carries on with them"
    say(f"The editor has ended.{f' Changes that were not saved are {fate}.' if session.unsaved else ''}")


def _table_lines(session: Session) -> Iterator[str]:
    path = session.file.path
    if session.carried_on and session.setup and session.unsaved:
        yield f"Carrying on with your unsaved work on {path.name if path else session.setup.scenario.name}."
    elif path and not session.setup:
        yield f"There is no {path} yet. Save will make it."


def _link_lines(session: Session, links: Links) -> Iterator[str]:
    last, had_links = session.carried_on, bool(links.keys)
    for view in (*(session.setup.scenario.roles if session.setup else ()), REFEREE):
        yield from ("", f"{view}: {links.link_for(view)}", *code_lines(links.link_for(view)))
    if last and had_links:
        is_same = (last.address, last.port) == (links.address, links.port)
        yield "Phones that have a link go on by themselves." if is_same else "The links have changed: give them again."
    yield "Give each player their own link alone. Share, on the page, shows one at a time, and those of a new table."
    yield "This is plain HTTP: use it only on a network that you trust."
    if others := [f"{other} ({adapter})" for other, adapter in local_addresses().items() if other != links.address]:
        yield f"If phones cannot reach {links.address}, start again with --address and {listed(others, 'or')}."


def server_for(session: Session, port: int) -> Any:
    """Make a server that listens already, and answers once it is run."""
    # A request that waits while a table is generated is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listeners = [_listener(_LOOPBACK, port)]
    session.port = port = listeners[0].getsockname()[1]
    if links := session.links:
        links.port = port
        listeners += [_listener(links.address, port)] if links.address != _LOOPBACK else []
    site, sockets = create_app(session, port), {}
    limits: dict[str, Any] = dict.fromkeys(("max_request_body_size", "max_request_header_size"), LARGEST_REQUEST)
    limits["threads"] = 16  # so that one is free even while every page waits for a download
    # They share one map of sockets, so running the first runs both.
    servers = [create_server(site, map=sockets, sockets=[one], ident="battlespace", **limits) for one in listeners]
    return servers[0]


def _listener(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise BadOption("port", f"port {port} {cause}. Choose another, or leave --port out for a free one.") from None
