"""The commands that show what comes with the program: `list`, `kit`, `game` and `schema`."""

from pathlib import Path
from typing import Annotated, Any

from ...constraints.errors import BadInput, unknown
from ...constraints.model.game import ASSUMED_KIT, Game
from ...constraints.model.scenario import Scenario
from ...constraints.words import keyword
from ...geometry.lengths import in_unit
from ...scenarios.catalogue import DEFAULT_GAME, GAME_TEMPLATE, GENERIC_GAME, load_game
from ...scenarios.formats.document import read_document
from ...scenarios.formats.yaml import json_text, yaml_text
from ...scenarios.kit_file import KIT_HEADING, find_kit, kit_data
from ...scenarios.scenario_file import all_scenarios
from ..api import SETUP_FORMATS, SPREADSHEET_FORMATS, YAML_FORMATS, require_formats
from .backups import write_keeping_old, write_new
from .options import AsJson, NewYaml, argument_of, output_of
from .terminal import say, say_json


def list_command(as_json: AsJson = False) -> None:
    """Show the scenarios, with their roles, usual boards and the choices that --choose can pin."""
    entries = [_entry(scenario) for scenario in all_scenarios()]
    if as_json:
        say_json(entries)
        return
    width, heading = max(len(entry["id"]) for entry in entries) + 2, None
    for entry in entries:
        game = load_game(entry["game"])
        if heading != (game.id, entry["source"]):
            say(f"{chr(10) if heading else ''}{game.credit}: {entry['source']}")
            heading = game.id, entry["source"]
        choices = f"; choose {', '.join(entry['choices'])}" if entry["choices"] else ""
        say(f"  {entry['id']:<{width}}{entry['summary']}")
        say(f"  {'':<{width}}{'x'.join(map(str, entry['board']))} {game.units}; {', '.join(entry['roles'])}{choices}")
    say("\n`battlespace generate random` rolls the mission die. This is an unofficial tool.")


def _entry(scenario: Scenario) -> dict[str, Any]:
    game = load_game(scenario.game)
    return {
        **{key: getattr(scenario, key) for key in ("id", "game", "name", "source", "summary")},
        "board": [in_unit(side, game.units) for side in scenario.board or game.board],
        "roles": list(scenario.roles),
        "choices": [name for name, choice in scenario.choices.items() if not choice.overlap_of],
    }


def kit_command(
    name: Annotated[str, argument_of("[KIT]", "starter, city, harbour, classic, generic, or a game file.")] = "starter",
    output: Annotated[Path | None, output_of("A new .yaml, .json or .csv file. With none, it is printed.")] = None,
) -> None:
    """Write out a built-in kit, as the start of a list of your own terrain.

    \b
    Example:
      battlespace kit starter -o my-kit.yaml
      battlespace generate recovery --kit my-kit.yaml
    """
    game = _game_with_assumed_kit(name) or load_game(DEFAULT_GAME)
    data = kit_data(find_kit(name if game.kits else ASSUMED_KIT, game, game.lengths), game.units)
    heading = KIT_HEADING if game.kits else f"List the terrain that you own for {game.name}. The counts are assumed."
    if output is None:
        say(yaml_text(data, heading).rstrip())
        return
    require_formats([output], SETUP_FORMATS + SPREADSHEET_FORMATS)
    if (suffix := output.suffix.lower()) in SPREADSHEET_FORMATS:
        from ...scenarios.spreadsheet.write import kit_spreadsheet

        content = kit_spreadsheet(data, output)
    else:
        content = (json_text(data) if suffix == ".json" else yaml_text(data, heading)).encode()
    write_new(output, content, "list")
    say(f"Wrote {output}. Change it to what you own, then add --kit {output} to `generate`.")


def _game_with_assumed_kit(name: str) -> Game | None:
    """Find the game that this names in place of a kit: the generic one, or a file with an id, which no kit has."""
    from ...scenarios.game_file import own_game, with_walled_ruins

    if keyword(name) == GENERIC_GAME:
        return load_game(GENERIC_GAME)
    if Path(name).suffix.lower() not in SETUP_FORMATS:
        return None
    document = read_document(Path(name))
    is_game = "id" in document.require_keys("a game or a kit", "id: my-game")
    return own_game(with_walled_ruins(document)) if is_game else None


def game_command(output: NewYaml = None) -> None:
    """Write a commented game file, from which to describe a game of your own.

    \b
    Example:
      battlespace game -o my-game.yaml
      battlespace scenario three-beacons -o my-mission.yaml    (then change its game to my-game.yaml)
      battlespace generate my-mission.yaml
    """
    text = GAME_TEMPLATE.read_text(encoding="utf-8")
    if output is None:
        say(text.rstrip())
        return
    require_formats([output], YAML_FORMATS)
    write_new(output, text.replace("game: my-game.yaml", f"game: {output.name}").encode())
    say(f"Wrote {output}. Change it, then put the line `game: {output.name}` in a scenario file beside it.")


def schema_command(
    kind: Annotated[str, argument_of("KIND", "setup, scenario, game, kit, team, event, force or site.")],
    output: Annotated[Path | None, output_of("A .json file. With none, it is printed.")] = None,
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
    require_formats([output], [".json"])
    write_keeping_old({output: json_text(json_schema(word)).encode()})
    say(f"Wrote {output}. To use it, start a YAML file with the line: # yaml-language-server: $schema={output}")
