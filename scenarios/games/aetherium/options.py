"""The options of `generate` for Aetherium."""

from collections.abc import Sequence
from typing import Annotated

from ...options import ONE_OR_MORE, BoardOption, Flag, Options


class ServerOptions(Options):
    board: BoardOption = None
    impassable: Annotated[
        Sequence[str], ONE_OR_MORE, Flag("Service Denial: squares that no model may enter.", "SQUARE", "several")
    ] = ()
