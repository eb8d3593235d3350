"""A user's own scenarios, which New offers beside the built-in ones."""

from pathlib import Path

from ...constraints.errors import BadInput
from ...constraints.model.scenario import Scenario
from ...scenarios.formats.document import read_document
from ...scenarios.scenario_file import own_scenario


def key_of(scenario: Scenario) -> str:
    """Name a scenario for the page. One of the user's own may have the id of a built-in one."""
    return f"own {scenario.id}" if scenario.authorship else scenario.id


def scenario_in(path: Path) -> Scenario | None:
    """Read a file that holds a scenario. For any other, return None, and leave it to the reader of tables."""
    try:
        document = read_document(path) if path.is_file() else None
    except (BadInput, OSError):
        return None
    if not document or not isinstance(document.data, dict) or "roles" not in document.data:
        return None
    return None if "scenario" in document.data else own_scenario(document, path.parent)
