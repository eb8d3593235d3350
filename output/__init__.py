"""A setup as a sheet or a report. Decides nothing about the rules."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .pages.sheet import render_pdf, render_png, render_svg

__all__ = ["render_pdf", "render_png", "render_svg"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a report does not pay for the drawing.
    if name in __all__:
        from .pages import sheet

        return getattr(sheet, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
