"""The rules for deployment tokens. Their order in a file proves nothing, so no rule asks about it."""

from collections.abc import Iterator

from ...checking.findings import error_rule, fault, miscount, warning_rule
from ...messages import Message, Syntax
from ...rules.base import Finding
from ...words import counted, listed
from .operation import PYLON
from .server import Server, pylon_of


def token_findings(server: Server) -> Iterator[Finding]:
    for side in server.scenario.roles:
        yield from _count(server, side)
        yield from _one_at_each_pylon(server, side)
        yield from _symbols(server, side)


def _count(server: Server, side: str) -> Iterator[Finding]:
    tokens, wanted = server.tokens(side), len(server.operation.symbols)
    if len(tokens) != wanted:
        text = f"The {side} player has put down {counted(len(tokens), 'deployment token')} and must put down {wanted}."
        yield miscount(error_rule("tokens"), tokens, text, len(tokens), wanted)


def _one_at_each_pylon(server: Server, side: str) -> Iterator[Finding]:
    rule, pylons = error_rule("token-at-each-pylon"), server.placed(PYLON)
    for token in server.tokens(side):
        other = server.by_id.get(pylon_of(token) or "")
        if other is None or other not in pylons:
            text = f"{token.title} is beside {pylon_of(token)}, which is no pylon on the server."
            yield fault(rule, [token], text, "Put it beside one.", unfinished=not other or other.kind == PYLON)
    for pylon in pylons:
        tokens = server.tokens_at(pylon, side)
        if len(tokens) != 1 and server.tokens(side):
            text = f"{pylon.title} has {counted(len(tokens), 'token')} of the {side} player and must have 1."
            one_more = Message(Syntax("Give one beside:", "Put one beside"), f" {pylon.id}.")
            advice = "Move the rest to pylons that have none." if tokens else one_more
            yield miscount(rule, [*tokens[::-1], pylon], text, len(tokens), 1, advice)


def _symbols(server: Server, side: str) -> Iterator[Finding]:
    operation, tokens = server.operation, server.tokens(side)
    shown = {token.id: operation.symbol(token.value) for token in tokens if token.value is not None}
    spare = server.spare_symbols(side)
    advice = (
        Message(Syntax("Write value:", "Its symbol may be"), f" {listed(spare, 'or')}.")
        if spare
        else "Take one token away."
    )
    for token in tokens:
        if token.value is None:
            text = f"{token.title} is still face down, so no program can enter by it."
            yield fault(warning_rule("symbols"), [token], text, advice, unfinished=True)
        elif not shown[token.id]:
            text = f"{token.title} shows {token.value}, which is not on the die."
            yield fault(
                error_rule("symbols"), [token], text, f"{advice} (Assumed: the scenario's die key has the symbols.)"
            )
    for symbol in operation.symbols:
        if len(alike := [token for token in tokens if shown.get(token.id) == symbol]) > 1:
            text = f"{listed(token.id for token in alike)} each show {symbol}, and a player's symbols must all differ."
            yield miscount(error_rule("symbols"), alike[::-1], text, len(alike), 1, advice)
