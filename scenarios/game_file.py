"""The game file: a user's own game, as changes to the generic one."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import cycle
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, Field, WithJsonSchema, WrapValidator, model_validator

from ..constraints.errors import unknown
from ..constraints.limits import MOST_EB, MOST_MODELS
from ..constraints.model.briefing_spec import BriefingLine
from ..constraints.model.game import TRAITS, Die, Game, GroundAims, Kind, Measure, words_in
from ..constraints.model.pieces import Look, TokenLook
from ..constraints.model.places import BUILT_IN_PLACES
from ..constraints.model.selectors import Share
from ..constraints.registry import AnyRule
from ..constraints.schema import BoardSize, KindName, Length, Names, Schema, Several, Sides, Size, Text, Whole, Word
from ..constraints.words import capitalised, keyword, listed
from .catalogue import DATA, GENERIC_GAME, built_in, load_game
from .formats.document import FORMAT, Document, Problem, data_document, unknown_among
from .setups.build import read_unit
from .setups.schema import Floors, check_height

_MOST_ENTRIES = 100  # kinds, measures, rules and the like, of each
_ENGINE_MEASURES = ("base", "token", "eye", "lane", "cover", "centre")
_GROUND = ("solid", "crossable", "area", "open", "walkway", "ladder")
_WALL = 0.25  # the thickness that is assumed of a ruin's walls
_USUAL = data_document(DATA / GENERIC_GAME / "own-games.yaml").data


def _colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour := _USUAL["colours"].get(keyword(text), text)):
        raise ValueError(f'write {", ".join(_USUAL["colours"])}, or six hex digits in quotes, such as "#c1272d"')
    return colour


def _faces(value: object) -> int:
    if not (die := re.fullmatch("1?d([2-9]|[1-9][0-9]|100)", str(value).strip().lower())):
        raise ValueError("write a die like d6, with 2 to 100 faces")
    return int(die[1])


# A thickness, or true for the assumed one, or false for none.
_Wall = Annotated[
    Size,
    WrapValidator(lambda value, read: value if isinstance(value, bool) else read(value)),
    WithJsonSchema({"type": ["number", "string", "boolean"]}),
]


class _MeasureSchema(Schema):
    short_forms = ("number", "string")

    length: Size
    called: Text | None = None
    colour: Annotated[Text, AfterValidator(_colour)] | None = None
    about: Text | None = None

    @classmethod
    def expanded(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"length": data}


class _KindSchema(Schema):
    other_keys: ClassVar = {"look": "drawn"}

    traits: Several[Word] = Field(max_length=_MOST_ENTRIES)
    size: Sides | None = None
    diameter: Size | None = None
    height: Length | None = None
    floors: Floors = ()
    wall: _Wall | None = None
    drawn: Look | None = None
    prefix: Annotated[Word, Field(pattern="^[a-z]{1,8}$")] | None = None
    owned: Whole | None = Field(None, ge=0, le=_MOST_ENTRIES)

    @model_validator(mode="after")
    def _possible_shape(self) -> Self:
        if self.size and self.diameter:
            raise ValueError("give only one of size and diameter")
        legs = self.size or (_USUAL["sizes"]["solid"][:2] if self.wall is True and not self.diameter else (0,))
        if self.wall and min(legs) <= (_WALL if self.wall is True else self.wall):
            raise ValueError("a kind with a wall is a corner. Give its two legs as size, each longer than the wall")
        if self.floors and "solid" not in self.traits:
            raise ValueError("only solid terrain has floors")
        if self.floors and self.height is not None and self.floors[-1] > self.height:
            raise ValueError("a floor is above its top. Floors and height are all measured from its foot")
        check_height(self.height or 0)
        return self


class GameSchema(Schema):
    format: Whole = FORMAT
    id: Word
    name: Text
    publisher: Text | None = None
    units: Word | None = None
    board: BoardSize | None = None
    terrain: Literal["built", "natural"] | None = None
    ground: GroundAims | None = None
    measures: dict[Word, _MeasureSchema] = Field(default_factory=dict, max_length=_MOST_ENTRIES)
    bands: Several[Word] = Field((), max_length=_MOST_ENTRIES)
    traits: Several[Word] = Field((), max_length=_MOST_ENTRIES)
    kinds: dict[Word, _KindSchema] = Field(default_factory=dict, max_length=_MOST_ENTRIES)
    dice: Several[Annotated[Any, AfterValidator(_faces)]] = ()
    models: Whole | None = Field(None, ge=1, le=MOST_MODELS)
    ranks: dict[Word, Share] = Field(default_factory=dict, max_length=_MOST_ENTRIES)
    skills: Several[Word] = Field((), max_length=_MOST_ENTRIES)
    points: Whole = Field(0, ge=0, le=MOST_EB)
    terrain_rules: dict[KindName, Several[BriefingLine]] = Field(default_factory=dict)
    rules: tuple[AnyRule, ...] = Field((), max_length=_MOST_ENTRIES)
    drop: Several[Word] = ()


def own_game(document: Document) -> Game:
    """Read a game file. Its rules are read last, since they name its kinds and measures."""
    data, generic = document.require_keys("a game", "id: my-game"), load_game(GENERIC_GAME)
    if "roles" in data or "pieces" in data:
        raise document.refusal(((), "this is a scenario, a table or a kit. `battlespace game` shows a game file."))
    unit = read_unit(document, generic)
    plain = {key: value for key, value in data.items() if keyword(str(key)) not in ("rules", "terrain-rules")}
    typed = replace(document, data=plain).validated(GameSchema, Names(unit))
    document.refuse_any(_problems(typed, generic))
    game = _without_rules(typed, generic, unit)
    if fault := game.find_band_fault({}):
        raise document.refusal((("bands",), f"{fault}."))
    known = {
        "piece kind": list(game.kinds),
        "kind or trait": [*game.kinds, *game.traits, *typed.traits],
        "measure": list(game.measures),
        "place": BUILT_IN_PLACES,
        "family of areas": ("quarters", "long-halves", "short-halves"),
        "group": (),
        "role": (),
    }
    typed = document.validated(GameSchema, Names(unit, known))
    if nameless := [index for index, rule in enumerate(typed.rules) if not rule.id]:
        raise document.refusal((("rules", nameless[0]), "each rule needs an id of its own."))
    rules = {rule.id: rule for rule in (*generic.rules, *typed.rules) if rule.id not in typed.drop}
    return game.model_copy(update={"rules": tuple(rules.values()), "terrain_rules": typed.terrain_rules})


def with_walled_ruins(document: Document) -> Document:
    """Give each solid ruin in a game file the `wall` that it leaves out.

    That is written into the game, so a table that carries one keeps its shapes whichever way it was made.
    """
    game, data = own_game(document), deepcopy(document.data)
    for typed in (entries for key, entries in data.items() if keyword(str(key)) == "kinds" and entries):
        for name, entry in typed.items():
            kind, keys = game.kinds[keyword(str(name))], {keyword(str(key)) for key in entry}
            legs = [game.lengths[side] for side in kind.size or ()]
            if kind.drawn == "ruin" and "solid" in kind.traits and "wall" not in keys and min(legs or [0]) > 4 * _WALL:
                typed[name] = {**entry, "wall": True}
    return replace(document, data=data)


def _problems(typed: GameSchema, generic: Game) -> Iterator[Problem]:
    if typed.id in built_in("games"):
        yield ("id",), f'the id "{typed.id}" is that of a built-in game. Choose another.'
    yield from unknown_among(("bands",), "measure", typed.bands, typed.measures)
    yield from unknown_among(("drop",), "rule", typed.drop, [rule.id for rule in generic.rules])
    for name, kind in typed.kinds.items():
        here, traits = ("kinds", name, "traits"), set(kind.traits)
        if name == "model":
            yield ("kinds", name), "every game has models. Give their size as the measure base."
        elif name in TRAITS and name not in traits:
            yield ("kinds", name), f'"{name}" is the name of a trait. Give the kind that trait, or another name.'
        elif strange := [trait for trait in kind.traits if trait not in (*TRAITS, *typed.traits)]:
            advice = f"If it is a trait of your own, add a line such as traits: [{strange[0]}] at the top."
            yield here, f"{unknown('trait', strange[0], (*TRAITS, *typed.traits))} {advice}"
        elif "token" in traits and (traits & {"terrain", *_GROUND} or kind.height):
            yield here, f"{name} is a token, so it cannot be terrain too, or have a height."
        elif "token" not in traits and traits.isdisjoint(_GROUND):
            yield here, f"say what {name} is, with one of the traits {listed([*_GROUND[:4], 'token'], 'or')}."
        elif "solid" in traits and len(traits & {*_GROUND}) > 1:
            yield here, f"{name} is solid, so it cannot be {listed(sorted(traits & {*_GROUND[1:]}), 'or')} too."


def _without_rules(typed: GameSchema, generic: Game, unit: str) -> Game:
    """Make the game. Terrain of its own replaces the generic game's."""
    has_terrain = any("token" not in kind.traits for kind in typed.kinds.values())
    kept = {name: kind for name, kind in generic.kinds.items() if not has_terrain or "terrain" not in kind.traits}
    measures = {name: m for name, m in generic.measures.items() if not has_terrain or name in _ENGINE_MEASURES}
    kinds: dict[str, Kind] = {}
    solids = [kind for kind in typed.kinds.values() if "solid" in kind.traits]
    climbs = [max(kind.floors, default=0) if kind.wall else kind.height or 0 for kind in solids]
    token_looks: Iterator[Look] = cycle(get_args(TokenLook))
    for name, entry in typed.kinds.items():
        taken = {kind.prefix for other, kind in {**kept, **kinds}.items() if other != name}
        is_own_token = "token" in entry.traits and name != "objective"
        look = next(token_looks) if is_own_token else _suggested_look(name, generic)
        kinds[name], sizes = _kind(name, entry, taken, look, climbs)
        measures |= sizes
    for name, entry in typed.measures.items():
        called = entry.called or (None if name in measures else capitalised(name.replace("-", " ")))
        about = entry.about or (measures[name].about if name in measures else name)
        measures[name] = _measure(entry.length, about, called=called, colour=entry.colour)
    if "lane" not in typed.measures and measures["base"].length > measures["lane"].length:
        measures["lane"] = measures["lane"].model_copy(update={"length": measures["base"].length + 0.25})
    kinds |= {name: kind for name, kind in kept.items() if name not in kinds}
    is_built = any(kind.drawn in ("building", "container", "ruin") for kind in kinds.values())
    is_wild = any(kind.drawn in ("trees", "hill") for kind in kinds.values())
    team = {"models": typed.models or generic.team.models, "ranks": typed.ranks, "eb": typed.points}
    own = {
        **{key: getattr(typed, key) for key in ("id", "name", "publisher", "bands", "skills")},
        "units": unit,
        "board": typed.board or generic.board,
        "terrain": typed.terrain or ("built" if is_built and not is_wild else "natural"),
        "ground": typed.ground or generic.ground,
        "team": generic.team.model_copy(update=team),
        "measures": measures,
        "kinds": kinds,
        "words": {} if has_terrain else generic.words,
        "dice": {f"d{faces}": Die(faces=faces) for faces in typed.dice} or generic.dice,
    }
    return generic.model_copy(update=own)


def _suggested_look(name: str, generic: Game) -> Look:
    """Return the look that a kind's name suggests. Only its traits make it a walkway or a ladder."""
    looks: list[Look] = [generic.look_words[word] for word in words_in(name, generic.look_words)]
    return looks[0] if looks and looks[0] not in _GROUND else "plain"


def _measure(length: float, about: str, assumed: bool = False, **more: Any) -> Measure:
    return Measure.model_construct(length=length, standing="assumed" if assumed else "yours", about=about, **more)


def _kind(
    name: str, entry: _KindSchema, taken: set[str], look: Look, climbs: list[float]
) -> tuple[Kind, dict[str, Measure]]:
    """Make a kind, and the measures that hold its size, for `--set`. It has this `look` unless it gives its own.

    A ladder of no given height is assumed to be as tall as the tallest of the `climbs`.
    """
    traits = set(entry.traits).union(*(_USUAL["implied"].get(trait, ()) for trait in entry.traits))
    lengths: dict[str, tuple[float | None, float]] = {}  # as typed, and as assumed
    length = width = 0.0
    if "token" not in traits:
        traits.add("terrain")
        length, width, height = next(sizes for trait, sizes in _USUAL["sizes"].items() if trait in traits)
        lengths["height"] = entry.height, max((height, *entry.floors, *(climbs if "ladder" in traits else ())))
    if entry.diameter:
        lengths["diameter"] = entry.diameter, 0
    elif entry.size or length:
        typed, wall = entry.size or (None, None), (None, _WALL) if entry.wall is True else (entry.wall or None, 0)
        lengths |= {"length": (typed[0], length), "width": (typed[1], width), "thickness": wall}
    measures = {
        f"{name}-{part}": _measure(given or assumed, f"the {part} of each {name}", assumed=given is None)
        for part, (given, assumed) in lengths.items()
        if given or (given is None and assumed)
    }
    named = {part: f"{name}-{part}" for part in lengths if f"{name}-{part}" in measures}
    letters = re.sub("[^a-z]", "", name) or "p"
    prefixes = (letters[:count] for count in range(1, len(letters) + 1))
    kind = Kind(
        prefix=entry.prefix or next((prefix for prefix in prefixes if prefix not in taken), letters),
        traits=frozenset(traits),
        drawn=entry.drawn or look,
        size=(named["length"], named["width"]) if "length" in named else None,
        diameter=named.get("diameter", None if "length" in named else "token"),
        height=named.get("height"),
        floors=entry.floors,
        wall=named.get("thickness"),
        owned=entry.owned if entry.owned is not None else 8 if "terrain" in traits else 0,
    )
    return kind, measures
