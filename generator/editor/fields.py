"""The things that the page shows and sets, and its own words for what a message mentions.

Each is set in the data of the setup file, so the file's schema judges it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, get_args

from ...constraints.checking.checker import binding_choices
from ...constraints.errors import BadFile, BadInput, Key, Mention, Position, Setting, Syntax, reworded
from ...constraints.model.pieces import Piece, TerrainLook
from ...constraints.model.scenario import Choice, overlapping_quarter
from ...constraints.model.setup import Setup
from ...constraints.views import REFEREE
from ...constraints.words import capitalised, listed
from ...geometry.lengths import in_unit
from ...scenarios.kit_file import NO_KIT

Data = dict[str, Any]
Options = Sequence[tuple[str, str]]  # each value, with its words

TICKED = "yes"
_MORE = "More"  # the group of fields that few people set


@dataclass(frozen=True)
class Field:
    """A field. One with no `write` is only shown, and `owner` is the role whose own link may set it."""

    key: str
    label: str
    value: str
    write: Callable[[Data, str], None] | None = None
    control: Literal["text", "lines", "choice", "tick"] = "text"
    options: Options = ()
    hint: str = ""
    owner: str | None = None
    group: str = ""


def words_for(word: str) -> str:
    """Word a key or an id as a label."""
    return capitalised(word.replace("-", " ").replace("_", " "))


def worded(values: Iterable[str], blank: str | None = None) -> list[tuple[str, str]]:
    """Make options of plain words. `blank` is what to call the option of leaving the key out."""
    return [*([("", blank)] if blank else []), *((value, words_for(value)) for value in values)]


def as_text(value: object) -> str:
    """Write a value of a file as it is typed into a field."""
    if isinstance(value, bool):
        return TICKED if value else ""
    if isinstance(value, dict):
        return ", ".join(f"{key} {as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def as_list(text: str) -> list[str]:
    """Read `3, 6`, with or without the brackets that a file has round it."""
    return [part.strip() for part in text.strip().strip("[]").split(",") if part.strip()]


def as_scores(text: str) -> Data:
    """Read `influence 2, tech 1`. A name with no number is passed on, for the schema to refuse."""
    pairs = (re.split(r"[\s:=]+", part, maxsplit=1) for part in as_list(text))
    return {name: "".join(score) for name, *score in pairs}


def put(mapping: Data, key: str, value: object) -> None:
    """Set a key, or take it out if the value is empty."""
    if value in ("", None, [], {}):
        mapping.pop(key, None)
    else:
        mapping[key] = value


def mapping_at(data: Any, *path: str) -> Data:
    """Follow keys, and ids in lists, through a setup's data. A mapping that is not there is made."""
    for key in path:
        data = next(one for one in data if one["id"] == key) if isinstance(data, list) else data.setdefault(key, {})
    return data


@dataclass(frozen=True)
class Keys:
    """Makes fields for the mapping at `path` in a setup's data. `known` is that data, as the viewer may know it."""

    known: Data
    path: Sequence[str] = ()
    owner: str | None = None
    group: str = ""

    def find(self, data: Data) -> Data:
        return mapping_at(data, *self.path)

    def get(self, key: str) -> Any:
        return self.find(self.known).get(key)

    def field(self, key: str, label: str, value: str, write: Callable[[Data, str], None] | None, **more: Any) -> Field:
        return Field(key, label, value, write, owner=self.owner, group=self.group, **more)

    def text(self, key: str, label: str = "", hint: str = "", read: Callable[[str], object] = str) -> Field:
        def write(data: Data, typed: str) -> None:
            put(self.find(data), key, read(typed))

        return self.field(key, label or words_for(key), as_text(self.get(key)), write, hint=hint)

    def choice(self, key: str, options: Options, label: str = "") -> Field:
        plain = self.text(key, label)
        unlisted = [] if plain.value in dict(options) else [(plain.value, plain.value or "Not set")]
        return replace(plain, control="choice", options=[*unlisted, *options])

    def switch(self, key: str, label: str) -> Field:
        """Make a tick for a key that is true or left out."""
        return replace(self.text(key, label, read=lambda ticked: True if ticked else None), control="tick")

    def member(self, key: str, word: str, label: str = "") -> Field:
        """Make a tick for whether the list under `key` holds this word, as for a tag."""

        def write(data: Data, ticked: str) -> None:
            rest = [other for other in self.find(data).get(key, []) if other != word]
            put(self.find(data), key, [*rest, word] if ticked else rest)

        value = TICKED if word in (self.get(key) or ()) else ""
        return self.field(f"{key}.{word}", label or words_for(word), value, write, control="tick")

    def tags(self, ticks: Sequence[str]) -> list[Field]:
        """Make a tick for each tag that the rules know, and a line of text for the others."""

        def write(data: Data, typed: str) -> None:
            ticked = [tag for tag in self.find(data).get("tags", []) if tag in ticks]
            put(self.find(data), "tags", list(dict.fromkeys([*ticked, *as_list(typed)])))

        others = as_text([tag for tag in self.get("tags") or () if tag not in ticks])
        rest = self.field("tags", "Other tags" if ticks else "Tags", others, write, hint="with commas between")
        return [*(self.member("tags", tag) for tag in ticks), replace(rest, group=_MORE)]


def model_fields(keys: Keys, known: Setup, own_tags: Sequence[str]) -> list[Field]:
    """Make a model's fields. It has a tick for each rank, each of the game's `own_tags`, and each tag in a rule."""
    team = known.game.team
    ruled = (tag for rule in known.table().scenario.rules if "model" in rule.pieces.kind for tag in rule.pieces.tags)
    ticks = list(dict.fromkeys([*team.ranks, *own_tags, *ruled]))
    fields = [replace(keys.choice("side", worded(known.scenario.roles)), owner=None), *keys.tags(ticks)]
    keys = replace(keys, group=_MORE)
    if team.eb or keys.get(team.cost_key) or keys.get("gear_cost"):
        fields += [
            keys.text(team.cost_key, f"Cost in {team.cost}"),
            keys.text("gear_cost", f"Gear in {team.cost}"),
            keys.switch("free", "Not paid for"),
        ]
    if team.street_cred:
        fields.append(keys.text("rewards"))
    if known.game.skills:
        fields.append(keys.text("skills", hint=f"{known.game.skills[0]} 2", read=as_scores))
    return fields


LOOKS = worded(get_args(TerrainLook), "By its name and size")


def terrain_fields(keys: Keys, known: Setup, piece: Piece) -> list[Field]:
    """List the fields of a piece of terrain."""
    kinds = [name for name, kind in known.game.kinds.items() if "terrain" in kind.traits]

    def write_kind(data: Data, typed: str) -> None:
        keys.find(data)["kind"] = typed
        put(keys.find(data), "look", None)  # a wall that becomes a ladder must not look like a wall

    fields, units = [replace(keys.choice("kind", worded(kinds)), write=write_kind)], known.units
    if known.game.has_heights:
        fields.append(keys.choice("look", LOOKS))
        fields.append(keys.text("height", f"Height ({units})", f"{in_unit(piece.height, units, 2):g}, assumed"))
    if known.game.has_heights and piece.is_a("solid"):
        fields.append(keys.text("floors", f"Upper floors at ({units})", "none", as_list))
    return [*fields, *keys.tags(_group_tags(known, piece))]


def token_fields(keys: Keys, known: Setup, piece: Piece, view: str) -> list[Field]:
    """List the fields of a token."""
    side = replace(keys.choice("side", worded(known.scenario.roles, "Nobody's")), owner=None)
    return [_value(keys, known, piece, view), side, *keys.tags(_group_tags(known, piece))]


def _value(keys: Keys, known: Setup, piece: Piece, view: str) -> Field:
    """Make the field for a marker's value. A face-down one is its knower's to set, and nobody else's to see."""
    table = known.table()
    for hidden in (hidden for hidden in table.scenario.face_down if hidden.pieces.matches(piece, table)):
        if view not in (*hidden.known_to, REFEREE):
            return Field("value", "Value", "Face down")
        keys = replace(keys, owner=view if view in hidden.known_to else None)
    return keys.text("value")


def _group_tags(known: Setup, piece: Piece) -> list[str]:
    """List the tags that would give the piece a part to play, such as that of the vault."""
    table = known.table()
    return [group.tag for group in table.scenario.groups.values() if group.tag and group.among.matches(piece, table)]


def choice_fields(known: Setup, data: Data, view: str) -> list[Field]:
    """Make a field for each of the players' choices. A secret is only named to a viewer who may not know it."""
    table, fields = known.table(), []
    for name, choice in table.scenario.choices.items():
        label = capitalised(choice.title(name, table.scenario.roles))
        options = choice.options(table)
        names = {piece.id: f"{piece.id} {piece.name or ''}".strip() for piece in known.pieces}
        offered = [("", "Not chosen"), *((value, names.get(value) or words_for(value)) for value in options)]
        if choice.is_place and not known.players_place:
            value, offered[0] = as_text(binding_choices(known).get(name)), ("", "As the pieces stand")
            field = Field(name, label, value, partial(pin_choice, name), "choice", offered, owner=choice.by)
        elif not choice.secret:
            field = Keys(data, ["choices"], choice.by).choice(name, offered, label)
        elif view in (REFEREE, *choice.knowers) or name in known.secrets:
            field = _secret(known, name, choice, label, offered)
        else:
            field = Field(name, label, f"Secret: in the {listed([*choice.knowers, REFEREE], 'or')} view")
        fields.append(replace(field, key=f"choice.{name}"))
    return fields


def pin_choice(name: str, data: Data, value: str) -> None:
    """Make an open choice as `--choose` does, so that it binds the check and the next re-roll."""
    put(mapping_at(data, "choices"), name, value)
    put(mapping_at(data, "options", "choices"), name, value)
    put(data["options"], "choices", data["options"]["choices"])


def _secret(known: Setup, name: str, choice: Choice, label: str, options: list[tuple[str, str]]) -> Field:
    def write(data: Data, value: str) -> None:
        secrets = data.setdefault("secrets", {})
        put(secrets, name, value and {**secrets.get(name, {}), "value": value})
        for overlap, other in known.scenario.choices.items():
            if other.overlap_of and name in other.overlap_of:
                halves = [secrets[half]["value"] for half in other.overlap_of if half in secrets]
                quarter = {**secrets.get(overlap, {}), "value": overlapping_quarter(halves)}
                put(secrets, overlap, quarter if len(halves) == len(other.overlap_of) else None)

    value = as_text(known.secrets[name].value) if name in known.secrets else ""
    return Field(name, label, value, write, "choice", options, owner=choice.by)


def heading_fields(known: Setup, data: Data) -> list[Field]:
    """Make the fields that head a sheet in any game."""
    keys = Keys(data, group="Sheet")
    seed = [] if known.seed is None else [keys.field("seed", "Seed", str(known.seed), None)]
    notes = keys.text("notes", read=lambda typed: [line for line in typed.splitlines() if line.strip()])
    notes = replace(notes, value="\n".join(known.notes), control="lines")
    return [keys.text("title", hint="such as Round 1, table 3"), notes, *seed]


def open_table_fields(known: Setup, data: Data) -> list[Field]:
    """Make the fields for the board, the stage of play and the teams."""
    keys, scenario = Keys(data, group="Sheet"), known.scenario
    fields = [keys.switch("zones_only", "Print zones, and no models")]
    keys = replace(keys, group="Game")
    fields.append(replace(keys.text("board", f"Board ({known.units})"), value="x".join(map(as_text, data["board"]))))
    if scenario.stages:
        fields.append(keys.choice("stage", worded(scenario.stages, "The start")))
    if scenario.control:
        fields.append(keys.choice("control", worded(scenario.roles), capitalised(known.game.first_turn)))
    if (usual := known.game.team).eb:
        fields.append(keys.text(usual.cost_key, f"Budget in {usual.cost}", str(usual.eb)))
    of_a_team = {"name": "team"} | ({"street_cred": "Street Cred"} if usual.street_cred else {})
    for role in known.teams:
        team = Keys(data, ["teams", role], role, "Game")
        for key, words in of_a_team.items():
            fields.append(replace(team.text(key, f"{words_for(role)}: {words}"), key=f"teams.{role}.{key}"))
    return fields


def length_fields(known: Setup, data: Data) -> list[Field]:
    """Make a field for each length that players measure by: those that have a name or a colour, or are in a rule.

    One that the table changes is listed too. A blank one has its usual length, which the hint gives.
    """
    keys, fields = Keys(data, ["measures"], group=f"Lengths ({known.units})"), []
    ruled = {word for rule in known.scenario.rules if rule not in known.game.rules for word in rule.words_used()}
    for name, length in replace(known, measures={}).lengths.items():
        measure = known.game.measures.get(name)
        if not measure or measure.called or measure.colour or name in ruled or abs(known.lengths[name] - length) > 0.01:
            label = capitalised(measure.about) if measure and not measure.called else ""
            hint = f"{in_unit(length, known.units, 2):g}{f', {measure.standing}' if measure else ''}"
            fields.append(replace(keys.text(name, label, hint), key=f"measures.{name}"))
    return fields


_CALLED_ALIKE = ("board", "models", "seed", "site", "size", "position", "square", "tape", "teams", "plan", "sight")
_FIELDS = {name: name.title() for name in _CALLED_ALIKE}
_FIELDS |= {"kit": "Terrain", "density": "Amount", "points": "Models"}  # each model brings its points
# The keys that the page sets under Stands, as that list words them.
_STANDS = {
    "at": "on the table",
    "reserve": "in reserve",
    "level": "on floor {}",
    "on_top_of": "on top of {}",
    "carried_by": "carried by {}",
}


def as_field(option: str, value: str = "") -> str | None:
    """Word an option as the page's field, or return None where the page has none."""
    if (option, value) == ("kit", NO_KIT):
        return "Bare terrain"
    return f"{_FIELDS[option]} {value}".strip() if option in _FIELDS else None


def page_words(text: str, setup: Setup | None = None) -> str:
    """Word a message for the page. A place is named as a square if it is about a `setup` on squares."""
    return reworded(text, partial(_word, setup))


def cause_words(error: BadInput, setup: Setup | None = None) -> str:
    """Word the first reason why a file could not hold what was typed. The caller says which field that was."""
    return page_words(error.causes[0] if isinstance(error, BadFile) else error.reason, setup)


def key_at_fault(error: BadInput) -> str | None:
    """Return the key that the first reason is about, if it names one."""
    parts = getattr(error.causes[0], "parts", ()) if isinstance(error, BadFile) else ()
    return next((part.name for part in parts if isinstance(part, Key)), None)


def _word(setup: Setup | None, mention: Mention) -> str:
    match mention:
        case Setting(verb):
            return capitalised(_advice(mention)) if verb[0].isupper() else _advice(mention)
        case Position(at):
            return setup.square_name(at) if setup and setup.units == "sq" else f"{at[0]:g}, {at[1]:g}"
        case Syntax(_, plain):
            return plain
        case Key():
            return ""


def _advice(setting: Setting) -> str:
    key, values = setting.key, listed(setting.values, "or")
    if key in _STANDS:
        return f'set Stands to "{_STANDS[key].format(values)}"'
    if key == "tags":
        return f"tick {words_for(values)}"
    if key == "entries":
        return f"pick a way in such as {values}, and tick that the response enters there"
    return f"set {words_for(key)} to {values}" if values else f"set its {words_for(key)}"
