"""Putting down the deployment tokens."""

from dataclasses import replace

import numpy as np

from ....constraints.games.aetherium.operation import TOKEN
from ....constraints.games.aetherium.server import Server, open_pylons
from ....constraints.schema import number_or_word


def with_tokens(server: Server, dice: np.random.Generator) -> Server:
    """Put the tokens down in turn, each at a pylon and with a symbol that its player has yet to use."""
    for _ in server.operation.symbols:
        for side in server.turn_order:
            if pylons := [pylon.id for pylon in open_pylons(server, side)]:
                token = replace(server.new_piece(TOKEN, "token"), side=side, beside=pylons[dice.integers(len(pylons))])
                server = server.with_pieces([token])
    for side in server.turn_order:
        spare = server.spare_symbols(side)
        face_down = [token for token in server.tokens(side) if token.value is None]
        order = dice.permutation(len(spare)).tolist()
        server = server.with_pieces(
            replace(token, value=number_or_word(spare[index])) for token, index in zip(face_down, order, strict=False)
        )
    return server
