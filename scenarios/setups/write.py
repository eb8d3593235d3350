"""A `Setup` as the data and the text of its file."""

from typing import Any

from ...constraints.model.setup import Setup
from ..formats.yaml_write import yaml_text
from ..registry import files_of


def setup_text(setup: Setup) -> str:
    first = f"{setup.scenario.name}: an unofficial setup for {setup.game.name}, by Battlespace."
    return yaml_text(setup_data(setup), "\n".join([first, *files_of(setup.game).heading(setup)]))


def setup_data(setup: Setup) -> dict[str, Any]:
    """Return what the file holds, in the order that it is written."""
    return files_of(setup.game).setup_data(setup)
