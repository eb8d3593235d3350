"""Running the editor's server on the loopback address, until Ctrl-C."""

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
from .app import LARGEST_REQUEST, LOOPBACK, create_app
from .session import Session


def serve(path: Path | None, port: int, say: Callable[[str], None], open_browser: bool) -> None:
    session = Session(path)
    server = server_for(session, port)
    address = f"http://{LOOPBACK}:{server.effective_port}/"
    with suppress(KeyboardInterrupt):
        say(f"The editor is at {address}")
        if path and not session.setup:
            say(f"There is no {path} yet. Save will make it.")
        say("Keep this window open while you work. Ctrl-C ends it.")
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()
    say(f"The editor has ended{', with changes that were not saved' if session.unsaved else ''}.")


def server_for(session: Session, port: int) -> Any:
    """Make a server that listens already, and answers once it is run."""
    # A request that waits while a table is generated is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener = _listener(port)
    site = create_app(session, listener.getsockname()[1])
    limits: dict[str, Any] = {"max_request_body_size": LARGEST_REQUEST, "max_request_header_size": LARGEST_REQUEST}
    return create_server(site, sockets=[listener], ident="battlespace", **limits)


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise BadOption("port", f"port {port} {cause}. Choose another, or leave --port out for a free one.") from None
