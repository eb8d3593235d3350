"""The arguments and options that several commands have."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from ...constraints.errors import BadOption
from ...constraints.words import keyword
from ...geometry.lengths import parse_length, split_pair, unit_named

SetupFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A setup file: YAML, JSON, CSV or TSV.", show_default=False)
]
View = Annotated[str, typer.Option(metavar="VIEW", help="Whose secrets are shown: public (none), a role, or referee.")]
Units = Annotated[str | None, typer.Option(metavar="in|cm", help="The unit of what is printed, and of a bare length.")]
Paper = Annotated[str, typer.Option(metavar="a4|letter|a3", help="The size of the page.")]
ZonesOnly = Annotated[
    bool, typer.Option("--zones-only", help="Show where each side may stand, for players to deploy their own models.")
]


def option_of(*names: str, metavar: str | None = None, help: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


def with_unit(typed: str | None, units: str | None) -> str | None:
    """Write the unit of `--units` after a bare length, or after each of a pair. What is no length stays as typed."""
    if typed is None or (unit := unit_named(units or "")) not in ("in", "cm"):
        return typed
    sides = [typed]
    with suppress(ValueError):
        sides = cast(list[str], split_pair(typed))
    with suppress(ValueError):
        return "x".join(side + unit if parse_length(side, "mm") != parse_length(side, "cm") else side for side in sides)
    return typed


def pairs(name: str, typed: list[str] | None) -> dict[str, str]:
    """Parse a repeated NAME=VALUE option."""
    found = {}
    for text in typed or []:
        key, _, value = (part.strip() for part in text.partition("="))
        if not key or not value:
            raise BadOption(name, f'"{text}" needs the form NAME=VALUE, with no spaces.')
        if found.setdefault(keyword(key), value) != value:
            raise BadOption(name, f'"{key}" is given twice. Keep one.')
    return found
