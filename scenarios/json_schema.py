"""A JSON Schema for each kind of file, for editors to complete keys and mark slips."""

from collections.abc import Callable

from ..constraints.model.game import TRAITS, Game
from ..constraints.model.places import BUILT_IN_PLACES
from ..constraints.model.scenario import CHOOSABLE, Scenario
from ..constraints.schema import SCHEMA_KEY, Schema
from .catalogue import DEFAULT_GAME, built_in, load_game
from .event_file import EventSchema
from .formats.json_schema import Json, NamesBySort, any_of, describe, one_word_of
from .game_file import GameSchema
from .kit_file import KitSchema
from .registry import files_of, own_kinds_of_file, recorded_options
from .scenario_file import RANDOM, all_scenarios
from .setups.option_defaults import allowed_units
from .setups.schema import SetupSchema
from .team_file import TeamSchema, ranks_of

_OWN_GAME = any_of({"type": "string", "pattern": r"\.(ya?ml|json)$"}, {"type": "object"})
_FOR_EVERY_ROLE = {"largest_program"}  # keys that take a value for each role, or one value for all


def json_schema(kind: str) -> Json:
    """Make the JSON Schema of a kind of file. Unlike the readers, it cannot see what depends on other values."""
    definitions: Json = {}
    if kind in _SHARED_KINDS:
        schema = _SHARED_KINDS[kind](definitions)
    else:
        model, names = own_kinds_of_file()[kind]
        schema = _file(definitions, model, load_game(DEFAULT_GAME), names)
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"Battlespace {kind} file"}
    return {**heading, **schema, "definitions": definitions}


def _games() -> list[Game]:
    return [load_game(name) for name in built_in("games")]


def _scenarios(game: Game) -> list[Scenario]:
    return [scenario for scenario in all_scenarios() if scenario.game == game.id]


def _names_in(game: Game) -> tuple[NamesBySort, NamesBySort]:
    """Return the sorts of name whose every name is known, and those of which only the usual names are."""
    closed = {
        "piece kind": game.kind_words(),
        "kind or trait": list(dict.fromkeys([*game.kinds, *TRAITS])),
        "skill": game.skills,
        "kit": built_in("kits"),
        "family": CHOOSABLE,
    }
    usual = {
        "role": sorted({role for scenario in _scenarios(game) for role in scenario.roles}),
        "stage": sorted({stage for scenario in _scenarios(game) for stage in scenario.stages}),
        "measure": list(game.measures),
        "place": BUILT_IN_PLACES,
        "rule": [rule.id for rule in game.rules],
    }
    return closed, usual


def _file(
    definitions: Json, model: type[Schema], game: Game, names: NamesBySort | None = None, /, **keys: Json
) -> Json:
    """Describe a whole file. `names` replace the game's own, and `keys` the model's."""
    closed, usual = _names_in(game)
    schema, used = describe(model, f"{game.id}.", {**closed, **(names or {})}, usual)
    definitions |= used
    shared = {"format": {"enum": [1, "1"]}, "units": any_of({"enum": allowed_units(game)}, {"type": "string"})}
    schema["properties"] |= {key: value for key, value in shared.items() if key in schema["properties"]}
    schema["properties"] |= {SCHEMA_KEY: {"type": "string"}, **keys}
    return schema


def _by_game(schemas: dict[str, Json], is_of: Callable[[Game], Json]) -> Json:
    """Join each game's schema into one. A file that shows no other game is of the default one."""
    schema = schemas[DEFAULT_GAME]
    for game in (game for game in _games() if game.id != DEFAULT_GAME):
        schema = {"if": is_of(game), "then": schemas[game.id], "else": schema}
    return schema


def _having(key: str, value: Json) -> Json:
    return {"type": "object", "required": [key], "properties": {key: value}}


def _names_its_game(game: Game) -> Json:
    return _having("game", one_word_of([game.id]))


def _scenario_of(definitions: Json, game: Game) -> Json:
    keys = _file(
        definitions, files_of(game).scenario_schema, game, game=any_of(one_word_of(built_in("games")), _OWN_GAME)
    )
    return keys | {"required": [key for key in keys["required"] if key != "game"]}


def _with_own_kinds(definitions: Json, model: type[Schema], **keys: Json) -> Json:
    """Describe a file of a user's own game, whose kinds and traits may have any names."""
    schema, used = describe(model, "own.", {"family": CHOOSABLE}, {"place": BUILT_IN_PLACES})
    definitions |= used
    schema["properties"] |= {SCHEMA_KEY: {"type": "string"}, **keys}
    return schema


def _game(definitions: Json) -> Json:
    return _with_own_kinds(definitions, GameSchema)


def _scenario(definitions: Json) -> Json:
    built = _by_game({game.id: _scenario_of(definitions, game) for game in _games()}, _names_its_game)
    return {"if": _having("game", _OWN_GAME), "then": _with_own_kinds(definitions, Scenario, game={}), "else": built}


def _setup(definitions: Json) -> Json:
    def is_of(game: Game) -> Json:
        return _having("scenario", any_of(one_word_of([s.id for s in _scenarios(game)]), _names_its_game(game)))

    schemas, options = (
        {},
        {"type": "object", "properties": {key: {} for key in recorded_options()}, "additionalProperties": False},
    )
    definitions["scenario-id"] = one_word_of(built_in("scenarios"))
    for game in _games():
        scenario = any_of({"$ref": "#/definitions/scenario-id"}, _scenario_of(definitions, game))
        schemas[game.id] = _file(definitions, files_of(game).setup_schema, game, scenario=scenario, options=options)
        keys = schemas[game.id]["properties"]
        for key in keys.keys() & _FOR_EVERY_ROLE:
            keys[key] = any_of(keys[key], {"type": "integer"})
    own = _with_own_kinds(definitions, SetupSchema, options=options)
    return {"if": _having("scenario", _having("game", _OWN_GAME)), "then": own, "else": _by_game(schemas, is_of)}


def _kit(definitions: Json) -> Json:
    """Describe a kit. It may be for a game of the user's own, so its kinds may have any names."""
    game = load_game(DEFAULT_GAME)
    keys, used = describe(KitSchema, "kit.", {}, {"piece kind": game.kind_words("terrain"), "measure": game.measures})
    definitions |= used
    definitions["kit._Entry"]["properties"]["kind"]["not"] = {"enum": ["model", "objective"]}
    keys["properties"] |= {SCHEMA_KEY: {"type": "string"}}
    return keys


def _event(definitions: Json) -> Json:
    game = load_game(DEFAULT_GAME)
    each = any_of({"enum": [*built_in("scenarios"), RANDOM]}, {"type": "string"})
    keys = _file(definitions, EventSchema, game)
    keys["properties"]["rounds"] = {"allOf": [keys["properties"]["rounds"], any_of(each, {"items": each})]}
    return keys


def _team(definitions: Json) -> Json:
    """Describe a team. Unless it has Street Cred or EB it may be for the user's own game, with any ranks and skills."""
    game = load_game(DEFAULT_GAME)
    names = {"rank": ranks_of(game), "skill": [*game.skills, *game.skill_words]}
    own, used = describe(TeamSchema, "team.", {}, names)
    definitions |= used
    own["properties"] |= {SCHEMA_KEY: {"type": "string"}}
    is_built_in = any_of(_having("street_cred", {}), _having("models", {"contains": _having("eb", {})}))
    return own | {"if": is_built_in, "then": _file(definitions, TeamSchema, game, names)}


_SHARED_KINDS = {"setup": _setup, "scenario": _scenario, "game": _game, "kit": _kit, "event": _event, "team": _team}
FILE_KINDS = (*_SHARED_KINDS, *own_kinds_of_file())
