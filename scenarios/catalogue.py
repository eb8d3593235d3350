"""The games, scenarios and kits that come with the program, and a scenario's file for a user to change."""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..constraints.model.game import EverydayWord, Game
from ..constraints.model.scenario import Scenario
from ..constraints.schema import Names
from .formats.document import Document, data_document
from .formats.yaml import flow_text, yaml_text

DATA = Path(__file__).parent / "data"
DEFAULT_GAME = "combat-zone"
GENERIC_GAME = "generic"
GAME_TEMPLATE = DATA / GENERIC_GAME / "game-template.yaml"

_UNITS = {"in": "inches", "cm": "centimetres", "sq": "squares"}
_HOW = "To change one, take the # and its space away, then edit the line."


@cache
def _files(sort: str) -> dict[str, Path]:
    if sort == "games":
        return {path.parent.name: path for path in DATA.glob("*/game.yaml")}
    return {path.stem: path for path in DATA.glob(f"*/{sort}/*.yaml")}


def built_in(sort: str) -> list[str]:
    """List the ids of the built-in `games`, `scenarios` or `kits`."""
    return sorted(_files(sort))


def built_in_document(sort: str, name: str) -> Document:
    """Return one of the built-in games, scenarios or kits as it is typed. What it holds must not be changed."""
    return data_document(_files(sort)[name])


def load_game(game: str | Game) -> Game:
    """Return a scenario's `game`: the built-in one of that id, or a user's own as it is."""
    return _built_in_game(game) if isinstance(game, str) else game


@cache
def _built_in_game(name: str) -> Game:
    document = built_in_document("games", name)
    game, shared = document.validated(Game, Names(document.data["units"])), _everyday_words()
    words = {word: meant for word, meant in shared.items() if meant.kind in game.kinds} | game.words
    looks = {word: meant.look for word, meant in (shared | words).items()}
    return game.model_copy(update={"words": words, "look_words": looks})


@cache
def _everyday_words() -> dict[str, EverydayWord]:
    words = {}
    for look, rows in data_document(DATA / "words.yaml").data.items():
        for row in rows:
            keys = {key: value for key, value in row.items() if key != "words"}
            meant = EverydayWord.model_validate({**keys, "look": look, "offered": False}, context=Names("in"))
            words |= dict.fromkeys(row["words"], meant) | {row["words"][0]: meant.model_copy(update={"offered": True})}
    return words


def copy_text(scenario: Scenario) -> str:
    """Write out a built-in scenario for a user to change. Unedited, it gives the same tables."""
    game = load_game(scenario.game)
    text = _files("scenarios")[scenario.id].read_text(encoding="utf-8").rstrip("\n") + "\n"
    for key, what, lines in _inherited(scenario, game):
        if entries := [f"  # {line}\n" for line in lines]:
            text = _with_block(text, key, f"  ## {what}\n  ## {_HOW}\n" + "".join(entries))
    heading = (
        f"Your copy of {scenario.name}, as Battlespace reads it, for {game.credit}. It is unofficial. "
        "Change what you like, and give this file to `battlespace generate`; sheets then say that the scenario is "
        "your own. The briefing does not follow the rules by itself: change both. For a new scenario, change the id "
        "and the name too. The keys are explained in docs/scenario-files.md."
    )
    return "".join(f"# {line}\n" for line in textwrap.wrap(heading, 116)) + "\n" + text


def _inherited(scenario: Scenario, game: Game) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each key under which a scenario takes lines from its game, with what those are, and the lines."""
    typed, settled = built_in_document("games", game.id).data, {*(rule.id for rule in scenario.rules), *scenario.drop}
    rules = [f"- {flow_text(rule)}" for rule in typed.get("rules") or () if rule["id"] not in settled]
    yield "rules", "The rules of every table in this game. `drop: ID` takes one away.", rules
    usual = {name: measure for name, measure in typed["measures"].items() if name not in scenario.measures}
    measures = [f"{name}: {one['length']}  # {one['standing']}: {one['about']}" for name, one in usual.items()]
    yield "measures", f"The game's measures. A bare number is in {_UNITS[game.units]}.", measures
    brought = {kind for step in scenario.setup for kind in step.kind} - scenario.terrain_rules.keys()
    said = {kind: list(lines) for kind, lines in game.terrain_rules.items() if kind in brought}
    yield "terrain_rules", "What the briefing says of this terrain.", yaml_text(said, "").splitlines() if said else []


def _with_block(text: str, key: str, block: str) -> str:
    """Add a block at the end of what the file has under this key, since a key cannot be given twice."""
    if entries := re.search(rf"^{key}: *(#.*)?\n(( .*)?\n)*", text, re.MULTILINE):
        return text[: entries.end()] + block + text[entries.end() :]
    if re.search(f"^{key}:", text, re.MULTILINE):
        return text + "\n" + block.replace(_HOW, f"To change one, add it to {key} above.")
    return f"{text}\n{key}:\n{block}"
