"""How hard a proof is sought. It stands apart so that a search can name it without loading the solver."""

from enum import Enum, auto


class Depth(Enum):
    """How hard a proof is sought. Each takes in those before it."""

    BOUNDS = auto()
    MEMORY = auto()  # of the cases that are already refuted
    PROBES = auto()
    SOLVER = auto()
