"""The editor's real server, on loopback addresses and in a thread of its own."""

import threading
from contextlib import contextmanager

from battlespace.generator.editor.server import server_for


@contextmanager
def running(session, port=0):
    server = server_for(session, port)
    (thread := threading.Thread(target=server.run, daemon=True)).start()
    try:
        yield server
    finally:
        server.task_dispatcher.shutdown()
        # Closed from its own thread, since that is waiting on the sockets.
        server.trigger.pull_trigger(lambda: server.asyncore.close_all(server._map))
        thread.join()
