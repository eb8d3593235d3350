"""What must be typed beside the seed to make a table again."""

import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from ...geometry.lengths import in_unit, parse_length
from ..errors import as_flag
from .setup import Setup


def quoted(word: str) -> str:
    """Quote a word of a command. Double quotes serve wherever they can, as cmd.exe knows no others."""
    if re.fullmatch(r"[\w+=:,./-]+", word):
        return word
    if sys.platform != "win32" and re.search(r'["$`!]|\\(\\|$)', word):
        return shlex.quote(word)
    # On Windows a quote is doubled, and so are the backslashes before any quote.
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", word) + '"'


def flags_of(options: Mapping[str, Any]) -> Iterator[str]:
    """Word options as flags. The content of a user's file, which is what a setup records, is worded as FILE."""
    for name, value in options.items():
        if value is True:
            yield as_flag(name)
        elif isinstance(value, Mapping) and "format" not in value and name != "doctrine":
            yield from (as_flag(name, quoted(f"{key}={_typed(item)}")) for key, item in value.items())
        elif isinstance(value, list | tuple) and name not in ("board", "models", "doctrine"):
            yield from (as_flag(name, quoted(_typed(item))) for item in value)
        elif name == "doctrine" and isinstance(value, Mapping):
            yield as_flag(name, quoted(",".join(value.values())))
        else:
            yield as_flag(name, quoted(_typed(value, "x" if name == "board" else ",")))


def _typed(value: object, between: str = ",") -> str:
    if isinstance(value, list | tuple):
        return between.join(map(str, value))
    return "FILE" if isinstance(value, Mapping) else str(value)


def unusual_flags(setup: Setup) -> tuple[str, ...]:
    """List the flags for the recorded options that are not the scenario's defaults."""
    game, scenario = setup.game, setup.scenario
    usual = {
        "board": [in_unit(side, game.units) for side in sorted(scenario.board or game.board, reverse=True)],
        "models": setup.options.get("models") if "teams" in setup.options else [game.team.models] * len(scenario.roles),
        "kit": game.kit_for(setup.board, scenario.kit),
        "density": "normal",
        "effort": 1,
    }
    unusual = {name: value for name, value in setup.options.items() if value != usual.get(name)}
    if (unit := unusual.get("units", game.units)) != game.units:
        # The options record lengths in the game's unit, and a command takes them in that of --units.
        def typed(length: float) -> float:
            return in_unit(parse_length(length, game.units), unit, 3)

        unusual |= {"board": list(map(typed, unusual["board"]))} if "board" in unusual else {}
        unusual["measures"] = {name: typed(length) for name, length in unusual.get("measures", {}).items()}
    unusual.pop("zones_only", None)
    if setup.zones_only:  # as it is drawn, which `render` may have changed
        unusual["zones_only"] = True
    if unusual.pop("keep", None):
        unusual["source"] = "FILE"
    return tuple(flags_of(unusual))
