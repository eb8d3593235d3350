"""Help in sections: commands by job, and options by game. Each names its section as its `rich_help_panel`."""

from collections.abc import Iterable
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

Row = tuple[str, str]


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
