"""Putting down the deployment tokens."""

from dataclasses import replace

import numpy as np

from ....constraints.games.aetherium.operation import PYLON, TOKEN
from ....constraints.games.aetherium.server import Server
from ....constraints.schema import number_or_word


def with_tokens(server: Server, dice: np.random.Generator) -> Server:
    """Put the tokens down in turn, each at a pylon and with a symbol that its player has yet to use."""
    operation = server.operation
    for _ in operation.symbols:
        for side in server.turn_order:
            pylons = [pylon.id for pylon in server.placed(PYLON) if not server.tokens_at(pylon, side)]
            if pylons:
                token = replace(server.new_piece(TOKEN, "token"), side=side, beside=pylons[dice.integers(len(pylons))])
                server = server.with_pieces([token])
    for side in server.turn_order:
        shown = {operation.symbol(token.value) for token in server.tokens(side) if token.value is not None}
        spare = [symbol for symbol in operation.symbols if symbol not in shown]
        face_down = [token for token in server.tokens(side) if token.value is None]
        order = dice.permutation(len(spare)).tolist()
        server = server.with_pieces(
            replace(token, value=number_or_word(spare[index])) for token, index in zip(face_down, order, strict=False)
        )
    return server
