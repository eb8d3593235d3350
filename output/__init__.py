"""A setup as a map or a report. Decides nothing about the rules."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .map import render_svg

__all__ = ["render_svg"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a report does not pay for the drawing.
    if name == "render_svg":
        from .map import render_svg

        return render_svg
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
