"""The checker of a server, and how a server plays."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...checking.checker import Verdict, violations_of
from ...checking.recorded_facts import record_findings
from .layout_rules import layout_findings
from .operation import NODE, PYLON
from .server import Server
from .token_rules import token_findings
from .turns import order_findings, side_to_place


@dataclass(frozen=True)
class ServerVerdict(Verdict):
    server: Server = field(repr=False, compare=False, kw_only=True)

    def report(self) -> dict[str, Any]:
        return play_of(self.server)


def check_server(server: Server, tolerance: float | None = None, partial: bool = False) -> ServerVerdict:
    """Check a server. `tolerance` is how far off its squares a piece may be, in squares."""
    table = replace(server.table(), tolerance=server.game.tolerance.scaled_to(tolerance))
    findings = [*layout_findings(server, table.tolerance), *token_findings(server), *record_findings(server, table)]
    partial = partial or bool(server.players_place and side_to_place(server))
    findings += order_findings(server) if partial else ()
    return ServerVerdict(violations_of(findings, table, partial), table, server=server)


def play_of(server: Server) -> dict[str, Any]:
    """Work out each pylon's free squares, and the steps from the best of them to stand next to each node.

    Steps are None where there is no way. `cut_off` has the ids of nodes and pylons.
    """
    steps = {node.id: server.steps_to(node) for node in server.placed(NODE)}
    pylons = {
        pylon.id: {
            "room": len(server.entry_squares(pylon)),
            "steps": {
                node: min((walk[square] for square in server.next_to(pylon) if square in walk), default=None)
                for node, walk in steps.items()
            },
        }
        for pylon in server.placed(PYLON)
    }
    return {"pylons": pylons, "cut_off": [post.id for post in server.cut_off]}


def nearest_walks(play: dict[str, Any]) -> list[int]:
    """List the steps from each pylon to its nearest node, for those that have a way to one."""
    walks = ([steps for steps in pylon["steps"].values() if steps is not None] for pylon in play["pylons"].values())
    return [min(steps) for steps in walks if steps]
