"""Running the editor's server until Ctrl-C: on the loopback address and, if it is shared, on one of the network."""

import errno
import logging
import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from waitress.server import create_server

from ...constraints.errors import BadOption
from ...constraints.views import REFEREE
from .app import LARGEST_REQUEST, LOOPBACK, create_app
from .seats import HOST, Links
from .session import Session
from .sharing import code_lines


def serve(path: Path | None, port: int, say: Callable[[str], None], open_browser: bool, shared_at: str | None) -> None:
    session = Session(path, Links(shared_at) if shared_at else None)
    server = server_for(session, port)
    key = f"{session.links.key_for(HOST)}/" if session.links else ""
    address = f"http://{LOOPBACK}:{server.effective_port}/{key}"
    with suppress(KeyboardInterrupt):
        say(f"The editor is at {address}")
        if session.links:
            _say_links(session, session.links, say)
        if session.file.path and not session.setup:
            say(f"There is no {path} yet. Save will make it.")
        say("Keep this window open while you work. Ctrl-C ends it.")
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()
    say(f"The editor has ended{', with changes that were not saved' if session.unsaved else ''}.")


def _say_links(session: Session, links: Links, say: Callable[[str], None]) -> None:
    for view in (*(session.setup.scenario.roles if session.setup else ()), REFEREE):
        say("")
        say(f"{view}: {links.link_for(view)}")
        for line in code_lines(links.link_for(view)):
            say(line)
    say("Give each player their own link alone. Share, on the page, shows one at a time, and those of a new table.")
    say("This is plain HTTP: use it only on a network that you trust.")


def server_for(session: Session, port: int) -> Any:
    """Make a server that listens already, and answers once it is run."""
    # A request that waits while a table is generated is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listeners = [_listener(LOOPBACK, port)]
    port = listeners[0].getsockname()[1]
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
