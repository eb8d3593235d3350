"""Making, checking, loading and saving setups. What `__all__` lists is public; all else may change."""

from ..constraints.errors import BadInput, BattlespaceError, IllegalTable, Impossible, NoTableFound
from .api import check, generate, load, save

__all__ = [
    "BadInput",
    "BattlespaceError",
    "IllegalTable",
    "Impossible",
    "NoTableFound",
    "check",
    "generate",
    "load",
    "save",
]
