"""A turn in words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import shapely

from ..briefing.placeholders import fill_placeholders, open_places
from ..messages import Message, Syntax
from ..model.pieces import Piece
from ..model.table import Table
from ..rules.base import Rule
from ..words import agreeing, capitalised, listed, player, role_title
from .progress import Progress, Turn
from .room import PlacementOptions


def completion_text(table: Table) -> str:
    control = table.scenario.control
    return "Setup is complete." + (f" {_does(control, table.game.first_turn, table)}." if control else "")


def _does(role: str | None, deed: str, table: Table) -> str:
    return capitalised(agreeing(player(role, table.scenario.roles), deed))


def choice_text(progress: Progress, turn: Turn, options: Sequence[str]) -> str:
    """Say who chooses what, and among which options."""
    table, name = progress.table, turn.step.choose
    if turn.marker:
        where = f" on {listed(turn.marker.on_top_of)}" if turn.marker.on_top_of else ""
        what = f"secretly chooses the value of {turn.marker.title}{where}, each value once"
    elif name:
        choice = table.scenario.choices[name]
        is_own = choice.by and not choice.called
        own = f"their {name.replace('-', ' ')}" if is_own else choice.title(name, table.scenario.roles)
        what = f"{'secretly ' if choice.secret else ''}chooses {own}"
    else:
        what = f"chooses who carries {turn.state.waiting[0].title}"
    among = Syntax(f": {listed(options, 'or')}") if options else ": but there is none to choose from"
    return Message(_does(turn.role, what, table), among, ".")


def placing_text(
    progress: Progress, turn: Turn, room: PlacementOptions, readings: Sequence[Table], may_wait: bool
) -> str:
    """Say who places which piece, and what the rules demand of it. Rules that rest on an open choice are left out."""
    table, piece, state = readings[0], room.piece, turn.state
    if team := state.step.team:
        steps = [one for one in progress.states if one.step.team == team and one.step.reserve is not True]
        down = sum(len(one.taken) for one in steps)
        total = down + sum(one.left for one in steps)
        what = f"deploys model {down + 1} of {total}, {_ranked(piece)}{' or another' if len(state.waiting) > 1 else ''}"
    else:
        total = len(state.taken) + state.left
        what = f"places {piece.noun} {len(state.taken) + 1} of {total}" if total > 1 else f"places {piece.title}"
    made = {name: way for name, way in table.choices.items() if all(one.choices[name] == way for one in readings)}
    unmade = open_places(replace(table, choices=made))
    shares = [(rule, ways) for rule, ways in room.shares(table) if unmade.isdisjoint(rule.words_used())]
    asked = [(rule, ways) for rule, ways in shares if _asks_something(rule, ways, piece, table)]
    demands = [demand for _, ways in asked if (demand := _demand(ways, table))]
    if state.step.on_top_of and not team:
        demands.insert(0, f"go on one of {listed(dict.fromkeys(way.piece.on_top_of[0] for way in room.ways), 'or')}")
    opening = _does(turn.role, what, table)
    sentences = [
        *_remarks(progress, turn, table),
        f"{opening}: it must {', and '.join(demands)}."
        if demands
        else f"{opening}{'' if asked else ', anywhere that it fits'}.",
        *(rule.sentence(table) for rule, ways in asked if not _demand(ways, table)),
        "It may be held in reserve." if may_wait else "",
        "No legal spot is left for it." if room.is_empty else "",
    ]
    return " ".join(filter(None, sentences))


def _ranked(model: Piece) -> str:
    rank = model.name or role_title(next(iter(model.tags), ""))
    return f"{model.id} ({rank})" if rank else model.id


def _remarks(progress: Progress, turn: Turn, table: Table) -> list[str]:
    """Return what the players do by themselves just before this step, such as a duel."""
    if turn.state.taken:
        return []
    before = reversed(progress.states[: progress.states.index(turn.state)])
    remarks = takewhile(lambda step: step.is_remark, (state.step for state in before))
    return [fill_placeholders(str(step.say), table, progress.setup.choices) for step in remarks][::-1]


def _asks_something(rule: Rule, ways: list[list[Rule]], piece: Piece, table: Table) -> bool:
    """Whether the rule is the scenario's own, and narrows where this piece may go."""
    if rule in table.game.rules or not all(ways) or not rule.binds(piece, table):
        return False
    if len(ways) == 1:
        return True
    regions = [way[0].region(piece, table) for way in ways]
    return None in regions or not shapely.union_all(regions).buffer(0.01).covers(table.board.outline)


def _demand(ways: list[list[Rule]], table: Table) -> str:
    """Join the demands of a rule's ways with "or". It is empty for a rule that has only a sentence."""
    if any(type(way[0]).demand is Rule.demand for way in ways):
        return ""
    demands = [words.split() for words in dict.fromkeys(way[0].demand(table) for way in ways)]
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*demands, strict=False))))
    rests = [" ".join(words[shared:]) for words in demands]
    return f"{' '.join(demands[0][:shared])} {listed(filter(None, rests), 'or')}".strip()
