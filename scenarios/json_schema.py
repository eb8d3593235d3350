"""A JSON Schema for each kind of file, for editors to complete keys and mark slips.

Each is pydantic's, widened to what people type: any letter case, short forms and empty keys.
"""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from ..constraints.model.game import TRAITS, Game
from ..constraints.model.places import BUILT_IN_PLACES
from ..constraints.model.scenario import CHOOSABLE, Scenario
from ..constraints.registry import KINDS
from ..constraints.schema import SCHEMA_KEY, NameOf, Schema, as_list
from ..constraints.words import keyword
from .catalogue import DEFAULT_GAME, built_in, load_game
from .event_file import EventSchema
from .game_file import GameSchema
from .kit_file import KitSchema
from .registry import files_of, own_kinds_of_file, recorded_options
from .scenario_file import RANDOM, all_scenarios
from .setups.build import allowed_units
from .setups.schema import SetupSchema
from .team_file import TeamSchema, ranks_of

Json = dict[str, Any]
NamesBySort = Mapping[str, Collection[str]]

_TEXT: Json = {"type": ["string", "number"]}
_OWN_GAME = {"anyOf": [{"type": "string", "pattern": r"\.(ya?ml|json)$"}, {"type": "object"}]}
_FOR_EVERY_ROLE = {"largest_program"}  # keys that take a value for each role, or one value for all


def any_of(*options: Json) -> Json:
    """Make a schema that any one of these meets."""
    return {"anyOf": list(options)}


def _one_word_of(words: Collection[str]) -> Json:
    """Describe one of these words. The list is what an editor offers; the pattern also passes `Turf War`."""

    def in_any_case(letter: str) -> str:
        return f"[{letter}{letter.upper()}]" if letter.isalpha() else "[',]?[ _-]+" if letter == "-" else f"[{letter}]"

    spellings = ("".join(map(in_any_case, keyword(word))).replace("[sS]", "'?[sS]") for word in words)
    return any_of({"enum": list(words)}, {"type": "string", "pattern": rf"^\s*({'|'.join(spellings)})\??\s*$"})


def _describe(definitions: Json, model: type[Schema], prefix: str, closed: NamesBySort, usual: NamesBySort) -> Json:
    """Return the schema of a whole file, and add to `definitions` those that it uses, under this prefix.

    `closed` has all the names of some sorts, and `usual` some names of others.
    """
    dialect = type("Dialect", (_AsTyped,), {"closed": closed, "usual": usual})
    models = [model, *KINDS.values()] if "rules" in model.model_fields else [model]
    asked: list[Any] = [(each, "validation") for each in models]
    path = f"#/definitions/{prefix}"
    references, whole = models_json_schema(asked, ref_template=path + "{model}", schema_generator=dialect)
    used = whole["$defs"]
    own, *kinds = (used.pop(found["$ref"].rpartition(prefix)[2]) for found in references.values())
    if kinds:
        _list_kinds_of_rule(used["Rule"], kinds)
        _add_short_forms_of_place(used["Place"], {"$ref": f"{path}Selector"})
    definitions |= {prefix + name: definition for name, definition in used.items()}
    own["properties"][SCHEMA_KEY] = {"type": "string"}
    return own


def _list_kinds_of_rule(rule: Json, kinds: list[Json]) -> None:
    for (key, kind), described in zip(KINDS.items(), kinds, strict=True):
        about = (inspect.getdoc(kind) or "").partition("\n\n")[0]
        rule["properties"][key] = {"description": about, "allOf": [described["properties"][key]]}
    rule["oneOf"] = [{"required": [key]} for key in KINDS]


def _add_short_forms_of_place(place: Json, selector: Json) -> None:
    keys: Json = place | {"minProperties": 1, "maxProperties": 1}
    around = place | {"required": ["around", "distance"], "maxProperties": 2}
    place.clear()
    place |= any_of(keys["properties"]["name"], keys["properties"]["any_of"], selector, keys, around)


class _AsTyped(GenerateJsonSchema):
    """A generator of draft 7, which editors know best."""

    closed: NamesBySort
    usual: NamesBySort

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Json:
        return self.generate_inner(schema["schema"])

    def nullable_schema(self, schema: Any) -> Json:
        return self.generate_inner(schema["schema"])

    def bool_schema(self, schema: Any) -> Json:
        return any_of({"type": "boolean"}, {"enum": ["yes", "no", "Yes", "No"]})

    def int_schema(self, schema: Any) -> Json:
        return super().int_schema(schema) | {"type": ["integer", "string"], "pattern": r"^\s*[-+]?[0-9]+\s*$"}

    def float_schema(self, schema: Any) -> Json:
        return super().float_schema(schema) | {"type": ["number", "string"], "pattern": "[0-9]"}

    def literal_schema(self, schema: Any) -> Json:
        words = [value for value in schema["expected"] if isinstance(value, str)]
        others = [{"const": value} for value in schema["expected"] if value not in words]
        return any_of(*(_one_word_of(words)["anyOf"] if words else ()), *others)

    def tuple_schema(self, schema: Any) -> Json:
        described = super().tuple_schema(schema)
        if items := described.pop("prefixItems", None):
            described["items"] = items
        return described

    def dict_schema(self, schema: Any) -> Json:
        each, keys = self.generate_inner(schema["values_schema"]), schema["keys_schema"]
        sort = _sort_of_name(keys)
        names = {"propertyNames": self.generate_inner(keys)} if sort in self.closed else {}
        offered = dict.fromkeys({**self.usual, **self.closed}.get(sort, ()), each)
        return {"type": "object", "properties": offered, "additionalProperties": each, **names}

    def function_before_schema(self, schema: Any) -> Json:
        """Describe what a validator takes: a name, one item for a list, or words for a value."""
        if (sort := _sort_of_name(schema)) in self.closed:
            return _one_word_of(self.closed[sort])
        if sort:
            return any_of({"enum": list(self.usual[sort])}, _TEXT) if self.usual.get(sort) else dict(_TEXT)
        described = super().function_before_schema(schema)
        if isinstance(described.get("items"), dict):
            in_words = [] if schema["function"]["function"] is as_list else [_TEXT]
            return any_of(described, described["items"], *in_words)
        is_whole = described.get("type") in ("object", ["integer", "string"]) or "$ref" in described
        return described if is_whole or "model" in schema["schema"]["type"] else any_of(described, {"type": "string"})

    def model_schema(self, schema: Any) -> Json:
        keys = {key: part for key, part in super().model_schema(schema).items() if key not in ("title", "description")}
        for key in keys["properties"].keys() - keys.get("required", ()):
            keys["properties"][key] = any_of(keys["properties"][key], {"type": "null"})
        keys["properties"] |= {other: keys["properties"][key] for other, key in schema["cls"].other_keys.items()}
        short_forms = schema["cls"].short_forms
        return any_of(keys, {"type": list(short_forms)}) if short_forms else keys


def _sort_of_name(schema: Any) -> str:
    validator = schema.get("function", {}).get("function")
    return validator.sort if isinstance(validator, NameOf) else ""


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


def _file(definitions: Json, model: type[Schema], game: Game, names: NamesBySort, /, **keys: Json) -> Json:
    """Describe a file of a built-in game. `names` replace the game's own, and `keys` the model's."""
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
    schema = _describe(definitions, model, f"{game.id}.", {**closed, **names}, usual)
    shared = {"format": {"enum": [1, "1"]}, "units": any_of({"enum": allowed_units(game)}, {"type": "string"})}
    schema["properties"] |= {key: value for key, value in shared.items() if key in schema["properties"]} | keys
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
    return _having("game", _one_word_of([game.id]))


def _scenario_of(definitions: Json, game: Game) -> Json:
    named = any_of(_one_word_of(built_in("games")), _OWN_GAME)
    keys = _file(definitions, files_of(game).scenario_schema, game, {}, game=named)
    return keys | {"required": [key for key in keys["required"] if key != "game"]}


def _with_own_kinds(definitions: Json, model: type[Schema], **keys: Json) -> Json:
    """Describe a file of a user's own game, whose kinds and traits may have any names."""
    schema = _describe(definitions, model, "own.", {"family": CHOOSABLE}, {"place": BUILT_IN_PLACES})
    schema["properties"] |= keys
    return schema


def _scenario(definitions: Json) -> Json:
    built = _by_game({game.id: _scenario_of(definitions, game) for game in _games()}, _names_its_game)
    return {"if": _having("game", _OWN_GAME), "then": _with_own_kinds(definitions, Scenario, game={}), "else": built}


def _setup(definitions: Json) -> Json:
    def is_of(game: Game) -> Json:
        return _having("scenario", any_of(_one_word_of([s.id for s in _scenarios(game)]), _names_its_game(game)))

    schemas: dict[str, Json] = {}
    options = {"type": "object", "properties": {key: {} for key in recorded_options()}, "additionalProperties": False}
    definitions["scenario-id"] = _one_word_of(built_in("scenarios"))
    for game in _games():
        named = any_of({"$ref": "#/definitions/scenario-id"}, _scenario_of(definitions, game))
        schemas[game.id] = _file(definitions, files_of(game).setup_schema, game, {}, scenario=named, options=options)
        keys = schemas[game.id]["properties"]
        for key in keys.keys() & _FOR_EVERY_ROLE:
            keys[key] = any_of(keys[key], {"type": "integer"})
    own = _with_own_kinds(definitions, SetupSchema, options=options)
    return {"if": _having("scenario", _having("game", _OWN_GAME)), "then": own, "else": _by_game(schemas, is_of)}


def _kit(definitions: Json) -> Json:
    """Describe a kit. It may be for a game of the user's own, so its kinds may have any names."""
    game = load_game(DEFAULT_GAME)
    usual = {"piece kind": game.kind_words("terrain"), "measure": game.measures}
    keys = _describe(definitions, KitSchema, "kit.", {}, usual)
    definitions["kit._Entry"]["properties"]["kind"]["not"] = {"enum": ["model", "objective"]}
    return keys


def _event(definitions: Json) -> Json:
    each = any_of({"enum": [*built_in("scenarios"), RANDOM]}, {"type": "string"})
    keys = _file(definitions, EventSchema, load_game(DEFAULT_GAME), {})
    keys["properties"]["rounds"] = {"allOf": [keys["properties"]["rounds"], any_of(each, {"items": each})]}
    return keys


def _team(definitions: Json) -> Json:
    """Describe a team. Unless it has Street Cred or EB it may be for the user's own game, with any ranks and skills."""
    game = load_game(DEFAULT_GAME)
    names = {"rank": ranks_of(game), "skill": [*game.skills, *game.skill_words]}
    own = _describe(definitions, TeamSchema, "team.", {}, names)
    is_built_in = any_of(_having("street_cred", {}), _having("models", {"contains": _having("eb", {})}))
    return own | {"if": is_built_in, "then": _file(definitions, TeamSchema, game, names)}


_game = partial(_with_own_kinds, model=GameSchema)
_SHARED_KINDS = {"setup": _setup, "scenario": _scenario, "game": _game, "kit": _kit, "event": _event, "team": _team}
FILE_KINDS = (*_SHARED_KINDS, *own_kinds_of_file())
