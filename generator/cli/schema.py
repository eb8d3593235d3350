"""The command `schema`."""

from pathlib import Path
from typing import Annotated

import typer

from ...constraints.errors import BadInput, unknown
from ...constraints.words import keyword
from ...scenarios.formats.files import write_files
from ...scenarios.formats.yaml import json_text
from ..api import known_format
from .backups import keeping_old
from .terminal import say, say_json


def schema_command(
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help="setup, scenario, game, kit, team, event, force or site.")
    ],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="A .json file. With none, it is printed.")
    ] = None,
) -> None:
    """Write the JSON Schema of a kind of file, with which a text editor completes keys and marks slips.

    \b
    Example:
      battlespace schema setup -o setup.schema.json
    """
    from ...scenarios.json_schema import FILE_KINDS, json_schema

    if (word := keyword(kind)) not in FILE_KINDS:
        raise BadInput(f"schema: {unknown('kind of file', kind, FILE_KINDS)}")
    if output is None:
        say_json(json_schema(word))
        return
    known_format(output, (".json",))
    with keeping_old([output]):
        write_files({output: json_text(json_schema(word)).encode()})
    say(f"Wrote {output}. To use it, start a YAML file with the line: # yaml-language-server: $schema={output}")
