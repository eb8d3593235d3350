"""The words and numbers that a briefing's placeholders stand for on one table."""

from collections.abc import Iterator, Mapping

from ..errors import BadInput, unknown
from ..model.pieces import GONK
from ..model.places import BUILT_IN_PLACES, Place
from ..model.selectors import Selector, share_of, share_words
from ..model.table import Table
from ..model.teams import models_of, total_eb
from ..words import listed
from .spec import OVER, PLACEHOLDER, STREET_CRED, Name, PieceCount, Portion, parse_placeholder

_OVER_WORDS = {"over-half": "more than half", "over-two-thirds": "more than two thirds"}
_NOUNS = {"models": "model", "characters": "character", "gonks": "Gonk"}


def fill_placeholders(line: str, table: Table, choices: Mapping[str, int | str]) -> str:
    """Replace a line's placeholders with their words. `choices` are the open ones that are no place."""

    def words(text: str) -> str:
        found = parse_placeholder(text)
        if isinstance(found, Portion):
            return _portion(found, table)
        if isinstance(found, PieceCount):
            return str(len(table.select(Selector.model_construct(kind=(found.kind,)))))
        return _named(found, table, choices)

    return PLACEHOLDER.sub(lambda match: words(match[1]), line)


def _portion(portion: Portion, table: Table) -> str:
    """Word a portion as `3 of 8 models (a third, rounded up)`, or as the rule alone if the table lacks figures."""
    models = models_of(table, portion.role)
    if portion.counted == "eb":
        total = total_eb(models) or 0
        noun = "EB"
    else:
        total = sum(portion.counted == "models" or (GONK in m.tags) == (portion.counted == "gonks") for m in models)
        noun = _NOUNS[portion.counted] + ("s" if total != 1 else "")
    rule = _OVER_WORDS.get(portion.share) or share_words(portion.share)
    if not total:
        return f"{rule} of their {noun}"
    if portion.share in OVER:
        parts, whole = OVER[portion.share]
        number = total * parts // whole + 1
    else:
        number = share_of(portion.share, total)
    return f"{number} of {total} {noun} ({rule.replace(' (', ', ').rstrip(')')})"


def _named(found: Name, table: Table, choices: Mapping[str, int | str]) -> str:
    scenario, name = table.scenario, found.name
    choice = scenario.choices.get(name)
    if choice and choice.secret:
        raise BadInput(f'"{name}" is a secret, and both sides read the briefing')
    if choice and not choice.is_place and not found.steps:
        return str(choices.get(name, "not yet chosen"))
    if choice or name in scenario.places or name in BUILT_IN_PLACES:
        place = Place.model_construct(None, name=name)
        for step in reversed(found.steps):
            place = Place.model_construct(None, **{step: place})
        return place.words(table)
    if name in scenario.groups:
        members = [piece.title for piece in table.pieces.values() if piece.id in table.groups[name]]
        return listed(members) or "not on this table"
    if name in table.measures:
        return table.distance_words(name)
    raise BadInput(f'"{name}" is not defined for every board and stage')


def briefing_problems(table: Table) -> Iterator[tuple[tuple[object, ...], str]]:
    """Find the faults of a briefing or roll-off that show only against a table, each with its place in the file."""
    scenario, game = table.scenario, table.game
    lines = {("briefing", key, index): line for key, index, line in scenario.briefing.lines()}
    for kind, rules in scenario.terrain_rules.items():
        lines |= {("terrain_rules", kind, index): line for index, line in enumerate(rules)}
    for location, line in lines.items():
        try:
            fill_placeholders(line, table, {})
        except BadInput as error:
            yield location, f"{error}."
        except RecursionError:
            yield location, "a place that is used here is defined by itself. Mend it under places."
    if not (roll := scenario.roll_off):
        return
    for where, die in (((), roll.die), (("instead",), roll.instead and roll.instead.die)):
        if die and die not in game.dice:
            yield ("roll_off", *where, "die"), unknown("die", die, game.dice)
    if roll.add and roll.add not in (*game.skills, STREET_CRED):
        yield ("roll_off", "add"), unknown("skill", roll.add, (*game.skills, STREET_CRED))
    if roll.order and sorted(roll.order) != sorted(scenario.roles):
        yield ("roll_off", "order"), f"order must name each role once: {listed(scenario.roles)}."
