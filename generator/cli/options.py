"""The arguments and options that several commands have, and the sections of their help."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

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

Row = tuple[str, str]


def option_of(*names: str, metavar: str | None = None, help: str) -> Any:
    """Declare an option with its help."""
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


class SectionedCommands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        commands = self.commands.items()
        _write(formatter, ((_section(c, "Commands"), (name, c.get_short_help_str(80))) for name, c in commands))


class SectionedOptions(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = (
            (_section(param, "Arguments" if isinstance(param, TyperArgument) else "Options"), row)
            for param in self.get_params(ctx)
            if (row := param.get_help_record(ctx))
        )
        _write(formatter, sections)


def _section(item: object, otherwise: str) -> str:
    name = getattr(item, "rich_help_panel", None)
    return name if isinstance(name, str) else otherwise


def _write(formatter: Any, rows: Iterable[tuple[str, Row]]) -> None:
    sections: dict[str, list[Row]] = {}
    for section, row in rows:
        sections.setdefault(section, []).append(row)
    for section, own in sections.items():
        with formatter.section(section):
            formatter.write_dl(own)
