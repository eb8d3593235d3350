"""What the terminal says of a server."""

from ....constraints.games.aetherium.checker import ServerVerdict
from ....constraints.games.aetherium.operation import size_words
from ....constraints.games.aetherium.server import Server, next_token
from ....constraints.words import counted, listed
from ...terminal.verdict import REPORT_HEADING, seed_words


def play_text(verdict: ServerVerdict) -> str:
    play, server = verdict.report(), verdict.server
    lines = [REPORT_HEADING]
    for key, pylon in play["pylons"].items():
        walks = [
            f"no way to {node}" if steps is None else f"{counted(steps, 'step')} to {node}"
            for node, steps in pylon["steps"].items()
        ]
        facts = [f"room for {pylon['room']}", *walks]
        lines.append(f"  {key} on {server.where(server.by_id[key])}: {', '.join(facts)}")
    return "\n".join([*lines, f"  Cut off: {listed(play['cut_off']) or 'nothing'}"])


def summary_lines(server: Server, verdict: ServerVerdict) -> list[str]:
    return [
        f"{server.scenario.name} on {size_words(server.board)} squares{seed_words(server)}. "
        f"The {server.scenario.control} player is whoever won the diagnostics roll.",
        *(f"Warning: {violation.message}" for violation in verdict.violations),
        f"First: {next_token(server).text}" if verdict.under_way else "",
        play_text(verdict),
        "Assumed: the server's size, the shapes, the symbols and more. The sheet names each, and how to change it.",
    ]
