"""The arguments and options that several commands have, and the sections of their help."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from ...constraints.errors import BadOption
from ...constraints.words import keyword
from ...geometry.lengths import parse_length, split_pair, unit_named


def argument_of(metavar: str, help: str) -> Any:
    """Declare an argument with its help."""
    return typer.Argument(metavar=metavar, help=help)


def option_of(usage: str, help: str) -> Any:
    """Declare an option as its help shows it, such as `--seed N`, or `--json` for a switch."""
    flag, _, metavar = usage.partition(" ")
    return typer.Option(flag, metavar=metavar or None, help=help)


def output_of(help: str, metavar: str = "FILE") -> Any:
    """Declare the option -o."""
    return typer.Option("-o", "--output", metavar=metavar, help=help)


SetupFile = Annotated[Path, argument_of("FILE", "A setup file: YAML, JSON, CSV or TSV.")]
View = Annotated[str, option_of("--view VIEW", "Whose secrets are shown: public (none), a role, or referee.")]
Paper = Annotated[str, option_of("--paper a4|letter|a3", "The size of the page.")]
NewYaml = Annotated[Path | None, output_of("A new .yaml file. With none, it is printed.")]
AsJson = Annotated[bool, option_of("--json", "Print JSON, for programs.")]

Outputs = list[Path] | None
Row = tuple[str, str]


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
        _write(formatter, {command: (name, command.get_short_help_str(80)) for name, command in self.commands.items()})


class SectionedOptions(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write(formatter, {param: row for param in self.get_params(ctx) if (row := param.get_help_record(ctx))})


def _write(formatter: Any, rows: Mapping[Any, Row]) -> None:
    """Write the row of each command or parameter under the heading that it names."""
    sections: dict[str, list[Row]] = {}
    for item, row in rows.items():
        usual = "Arguments" if isinstance(item, TyperArgument) else "Options"
        sections.setdefault(getattr(item, "rich_help_panel", None) or usual, []).append(row)
    for heading, own in sections.items():
        with formatter.section(heading):
            formatter.write_dl(own)
