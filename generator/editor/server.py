"""Running the editor's server until Ctrl-C: on the loopback address and, if it is shared, on one of the network."""

import errno
import logging
import os
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from waitress.server import create_server

from ...constraints.errors import BadOption
from ...constraints.views import REFEREE
from ...constraints.words import listed
from ..settings import settings_folder
from .app import LARGEST_REQUEST, LOOPBACK, create_app
from .seats import Links
from .session import Session
from .sharing import address_to_share, code_lines, local_addresses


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
    address = f"http://{LOOPBACK}:{server.effective_port}/{f'{links.host_key}/' if links else ''}"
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
    listeners = [_listener(LOOPBACK, port)]
    session.port = port = listeners[0].getsockname()[1]
    if links := session.links:
        links.port = port
        listeners += [_listener(links.address, port)] if links.address != LOOPBACK else []
    site, sockets = create_app(session, port), {}
    limits: dict[str, Any] = {"max_request_body_size": LARGEST_REQUEST, "max_request_header_size": LARGEST_REQUEST}
    # They share one map of sockets, so running the first runs both.
    servers = [create_server(site, map=sockets, sockets=[one], ident="battlespace", **limits) for one in listeners]
    return servers[0]


def _listener(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise BadOption("port", f"port {port} {cause}. Choose another, or leave --port out for a free one.") from None
