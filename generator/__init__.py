"""Making, checking, mending, loading and saving setups. What `__all__` lists is public; all else may change."""

from typing import TYPE_CHECKING, Any

from ..constraints.errors import BadInput, BattlespaceError, IllegalTable, Impossible, NoTableFound

if TYPE_CHECKING:
    from .api import check, fix, generate, load, save

__all__ = [
    "BadInput",
    "BattlespaceError",
    "IllegalTable",
    "Impossible",
    "NoTableFound",
    "check",
    "fix",
    "generate",
    "load",
    "save",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts without NumPy.
    if name in __all__:
        from . import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
