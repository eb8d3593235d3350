"""The arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated

import typer

SetupFile = Annotated[Path, typer.Argument(metavar="FILE", help="A setup file, YAML or JSON.", show_default=False)]
View = Annotated[
    str, typer.Option(metavar="VIEW", help="Whose secrets the map shows: public (none), a role, or referee.")
]
Units = Annotated[str | None, typer.Option(metavar="in|cm", help="The units that are written and printed.")]
Paper = Annotated[str, typer.Option(metavar="a4|letter", help="The size of the page.")]
ZonesOnly = Annotated[
    bool, typer.Option("--zones-only", help="Show where each side may stand, for players to deploy their own models.")
]
