"""The arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ...constraints.errors import BadOption
from ...constraints.words import keyword

SetupFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A setup file: YAML, JSON, CSV or TSV.", show_default=False)
]
View = Annotated[
    str, typer.Option(metavar="VIEW", help="Whose secrets the map shows: public (none), a role, or referee.")
]
Units = Annotated[str | None, typer.Option(metavar="in|cm", help="The units that are written and printed.")]
Paper = Annotated[str, typer.Option(metavar="a4|letter|a3", help="The size of the page.")]
ZonesOnly = Annotated[
    bool, typer.Option("--zones-only", help="Show where each side may stand, for players to deploy their own models.")
]


def option_of(*names: str, metavar: str | None = None, help: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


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
