"""A `Setup` as the data and the text of its file."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ruamel.yaml.error import YAMLError

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ..formats.yaml_update import same
from ..formats.yaml_write import yaml_text
from ..registry import files_of

_MOST_ROUNDS = 5


def setup_text(setup: Setup) -> str:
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
