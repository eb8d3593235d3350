"""Making, checking, mending, loading and saving setups. What `__all__` lists is public; all else may change."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..constraints.errors import BadInput, BattlespaceError, IllegalStep, IllegalTable, Impossible, NoTableFound
    from .api import check, export, fix, generate, load, next_step, place, save

__all__ = ["check", "export", "fix", "generate", "load", "next_step", "place", "save"]
__all__ += ["BadInput", "BattlespaceError", "IllegalStep", "IllegalTable", "Impossible", "NoTableFound"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts without NumPy, and catches Ctrl-C from the first.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ..constraints import errors
    from . import api

    return getattr(errors if hasattr(errors, name) else api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
