"""The setup file, format 1: reading it into a `Setup`, and writing one."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from ...constraints.errors import BadInput, closest, unknown
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.words import keyword
from ..catalogue import built_in, load_game
from ..formats.document import Document, is_json_file, is_spreadsheet, parse_document, read_text
from ..formats.encoding import note
from ..formats.yaml import field_spelling, yaml_text
from ..formats.yaml_update import same
from ..registry import files_of, recorded_options
from ..scenario_file import built_in_scenario, find_scenario, own_scenario
from .build import BoardSides, agreed_scenario, with_board, with_units

_MOST_ROUNDS = 5


def read_setup(
    path: Path, scenario: str | Path | Scenario | None = None, board: BoardSides | None = None, units: str | None = None
) -> Setup:
    """Read a setup file. The options supply what it leaves out, and one that disagrees with it is refused."""
    given = scenario if scenario is None or isinstance(scenario, Scenario) else find_scenario(scenario)
    setup = setup_in(read_text(path), path, given, board, units)
    if fault := setup.game.find_band_fault(setup.lengths, setup.units):
        note(str(path), f"{fault}.")  # and no refusal, since a stored table must open
    return setup


def setup_in(
    text: str, path: Path, given: Scenario | None = None, board: BoardSides | None = None, units: str | None = None
) -> Setup:
    """Read the table in the text of a file of that name."""
    if not is_spreadsheet(path, text):
        return setup_from(parse_document(text, str(path), is_json_file(path)), given, board, units)
    from ..spreadsheet.pieces import PieceSpreadsheet

    spreadsheet = PieceSpreadsheet(text, str(path), "id,kind,side,x,y")
    if not (heading := spreadsheet.scenario_alone()).data and not given:
        advice = 'Add a row such as "scenario,heist" above the headings, or give --scenario if the command has it.'
        raise heading.refusal(((), f"the scenario is missing. {advice}"))
    scenario = _scenario(heading) if heading.data or not given else given
    game = load_game(scenario.game)
    measures = [*game.measures, *scenario.measures]
    supplied = [key for key, value in {"board": board, "units": units}.items() if value is not None]
    document = spreadsheet.document(files_of(game).setup_schema, game.skills, measures, supplied)
    return setup_from(document, given, board, units)


def setup_from(
    document: Document, given: Scenario | None = None, board: BoardSides | None = None, units: str | None = None
) -> Setup:
    """Build a setup from a file's data. The other arguments supply what it leaves out."""
    data = document.require_keys("a table", "scenario: heist")
    if given and data.get("scenario") is None and "roles" not in data:
        scenario, document = given, replace(document, data={**data, "scenario": given.id})
    else:
        scenario = agreed_scenario(document, _scenario(document), given) if given else _scenario(document)
    if units is not None:
        document = with_units(document, load_game(scenario.game), units)
    if board is not None:
        document = with_board(document, scenario, board)
    _require_known_options(document)
    return files_of(load_game(scenario.game)).read_setup(document, scenario)


def _require_known_options(document: Document) -> None:
    """Refuse a recorded option that no game has."""
    recorded, known = document.data.get("options"), recorded_options()
    for key in recorded if isinstance(recorded, dict) else ():
        if field_spelling(key) not in known:
            raise document.refusal((("options", key), unknown("option", key, known)))


def _scenario(document: Document) -> Scenario:
    name = document.data.get("scenario")
    if isinstance(name, dict):
        return own_scenario(document.part("scenario"))
    if name is None:
        if "roles" in document.data:
            raise document.refusal(((), "this is a scenario, not a table. `battlespace generate` takes it."))
        if "groups" in document.data:
            raise document.refusal(((), "this is a force, not a table. `battlespace force check` takes it."))
        misspelt = [key for key in document.data if closest(key, ["scenario"])]
        if misspelt and "scenario" not in document.data:
            raise document.refusal(((misspelt[0],), unknown("key", misspelt[0], ["scenario"])))
        raise document.refusal((("scenario",), 'the scenario is missing. Add a line such as "scenario: heist".'))
    if re.search(r"\.(ya?ml|json)$", str(name)):
        advice = f"Drop this line and give --scenario {name}, or copy that file in under scenario:, indented."
        raise document.refusal((("scenario",), f"a table holds its scenario, and cannot name a file. {advice}"))
    if (word := keyword(str(name)).rstrip("?")) not in built_in("scenarios"):
        raise document.refusal((("scenario",), unknown("scenario", name, built_in("scenarios"))))
    return built_in_scenario(word)


def setup_text(setup: Setup) -> str:
    """Write a setup as YAML, under a comment that says what it is."""
    first = f"{setup.scenario.name}: an unofficial setup for {setup.game.name}, by Battlespace."
    return yaml_text(setup_data(setup), "\n".join([first, *files_of(setup.game).heading(setup)]))


def setup_data(setup: Setup) -> dict[str, Any]:
    """Return what the file holds, in the order that it is written."""
    return files_of(setup.game).setup_data(setup)


def patch_and_read_back(
    text: str, now: Setup, wanted: Setup, patch: Callable[[str, Setup, int], str], read: Callable[[str], Setup]
) -> str | None:
    """Patch the text of a file that holds `now`, round by round, until it reads as `wanted`. None if it never does.

    A change may have effects of its own, as a new board has on a piece that is measured from its east edge.
    """
    data = setup_data(wanted)
    with suppress(BadInput, YAMLError):
        for number in range(_MOST_ROUNDS):
            if same(setup_data(now), data):
                return text
            now = read(text := patch(text, now, number))
    return None
