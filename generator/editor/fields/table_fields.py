"""The fields of the table as a whole: the players' choices and secrets, its notes, and its lengths."""

from dataclasses import replace
from functools import partial

from ....constraints.checking.checker import binding_choices
from ....constraints.model.scenario import Choice, overlapping_quarter
from ....constraints.model.setup import Setup, all_measures
from ....constraints.views import REFEREE
from ....constraints.words import capitalised, listed
from ....geometry.lengths import in_unit
from .field import Data, Field, Keys, as_text, put, section, worded, words_for


def choice_fields(known: Setup, data: Data, view: str) -> list[Field]:
    """Make a field for each of the players' choices. A secret is only named to a viewer who may not know it."""
    table, fields = known.table(), []
    for name, choice in table.scenario.choices.items():
        label = capitalised(choice.called or words_for(name))
        options = choice.options(table)
        names = {piece.id: f"{piece.id} {piece.name or ''}".strip() for piece in known.pieces}
        offered = [("", "Not chosen"), *((value, names.get(value) or words_for(value)) for value in options)]
        if choice.is_place and not known.players_place:
            value, offered[0] = as_text(binding_choices(known).get(name)), ("", "Whichever fits the pieces")
            field = Field(name, label, value, partial(pin_choice, name), "choice", offered, owner=choice.by)
        elif not choice.secret:
            field = Keys(data, section("choices"), choice.by).choice(name, offered, label)
        elif view in (REFEREE, *choice.knowers) or name in known.secrets:
            field = _secret(known, name, choice, label, offered)
        else:
            field = Field(name, label, f"Secret: in the {listed([*choice.knowers, REFEREE], 'or')} view")
        fields.append(replace(field, key=f"choice.{name}"))
    return fields


def pin_choice(name: str, data: Data, value: str) -> None:
    """Make an open choice as `--choose` does, so that it binds the check and the next re-roll."""
    for find in (section("choices"), section("options", "choices")):
        put(find(data), name, value)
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

    def write_notes(data: Data, typed: str) -> None:
        put(data, "notes", [line for line in typed.splitlines() if line.strip()])

    keys = Keys(data, section(), group="Sheet")
    seed = [] if known.seed is None else [keys.field("seed", "Seed", str(known.seed), None)]
    notes = keys.field("notes", "Notes", "\n".join(known.notes), write_notes, control="lines")
    return [keys.text("title", hint="such as Round 1, table 3"), notes, *seed]


def open_table_fields(known: Setup, data: Data) -> list[Field]:
    """Make the fields for the board, the stage of play and the teams."""
    keys, scenario = Keys(data, section(), group="Sheet"), known.scenario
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
        team = Keys(data, section("teams", role), role, "Game")
        fields += [
            replace(team.text(key, f"{words_for(role)}: {words}"), key=f"teams.{role}.{key}")
            for key, words in of_a_team.items()
        ]
    return fields


def length_fields(known: Setup, data: Data) -> list[Field]:
    """Make a field for each measure. A blank one has its usual length, which the hint gives."""
    keys = Keys(data, section("measures"), group=f"Lengths ({known.units})")
    fields = []
    for name, length in all_measures(known.game, known.scenario, {}).items():
        measure = known.game.measures.get(name)
        hint = f"{in_unit(length, known.units, 2):g}{f', {measure.standing}' if measure else ''}"
        fields.append(replace(keys.text(name, hint=hint), key=f"measures.{name}"))
    return fields
