"""What may be wrong with typed pieces whose keys are each right: their ids, whereabouts and links."""

from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from ...constraints.errors import unknown
from ...constraints.model.game import Game
from ...constraints.model.pieces import GONK, LEADER
from ...constraints.model.scenario import Scenario
from ...constraints.schema import Names
from ..formats.document import Problem
from .piece_schema import PieceSchema
from .schema import SetupSchema


def piece_problems(typed: SetupSchema, game: Game, measures: Mapping[str, float]) -> Iterator[Problem]:
    seen = set()
    for index, entry in enumerate(typed.pieces):
        here = ("pieces", index)
        if entry.id in seen:
            yield (*here, "id"), f'the id "{entry.id}" is used twice. Give each piece its own.'
        seen.add(entry.id)
        whereabouts = [key for key in entry.whereabouts if getattr(entry, key)]
        if not whereabouts and not typed.players_place:
            yield here, f"{entry.id} is nowhere. Add at: [x, y] or tape, or reserve: true if it starts off the table."
        elif len(whereabouts) > 1:
            yield here, f"{entry.id} has both {whereabouts[0]} and {whereabouts[1]}. Keep one."
        elif not entry.at and (entry.on_top_of or entry.inside):
            yield here, f"{entry.id} is off the table, so it cannot be on or in another piece."
        if entry.level and not entry.on_top_of:
            yield (
                (*here, "level"),
                f"{entry.id} has a level, but of what? Add on_top_of: and the piece with that floor.",
            )
        if entry.kind == "model" and not entry.side:
            yield here, f"model {entry.id} has no side. Add side: and its role."
        if LEADER in entry.tags and GONK in entry.tags:
            yield here, f"{entry.id} cannot be both a leader and a gonk. Keep one tag."
        try:
            entry.form(game, measures)
            entry.full_height(game, measures)
        except ValueError as error:
            yield here, f"{entry.kind} {entry.id}: {error}."


def link_problems(typed: SetupSchema, scenario: Scenario) -> Iterator[Problem]:
    by_id, names = {entry.id: entry for entry in typed.pieces}, Names()
    looped = _in_a_loop(typed.pieces)
    for index, entry in enumerate(typed.pieces):
        links = [*(("on_top_of", other) for other in entry.on_top_of), ("inside", entry.inside)]
        for key, other in (*links, ("carried_by", entry.carried_by)):
            here = ("pieces", index, key)
            if other is None:
                continue
            if other not in by_id and names.is_swamped():
                yield here, f'no piece with the id "{other}".'
            elif other not in by_id:
                yield here, unknown("piece with the id", other, by_id)
            elif key == "carried_by" and (by_id[other].kind != "model" or entry.kind == "model"):
                yield here, f"{other} cannot carry {entry.id}: a model carries, and only what is no model."
            elif key != "carried_by" and (not by_id[other].at or by_id[other].kind == "model"):
                yield here, f"{entry.id} cannot be on or in {other}, which is a model or is off the table."
            elif key != "carried_by" and entry.id in looped and other in looped:
                yield here, f"{entry.id} ends up on or in itself. Take away one on_top_of or inside."
    for name, secret in typed.secrets.items():
        if scenario.choices[name].among_pieces and secret.value is not None and str(secret.value) not in by_id:
            yield ("secrets", name), unknown("piece with the id", secret.value, by_id)


def _in_a_loop(pieces: Iterable[PieceSchema]) -> set[str]:
    """Find the ids of one ring of pieces that stand on or in each other, if there is such a ring."""
    try:
        TopologicalSorter({entry.id: [*entry.on_top_of, entry.inside or ""] for entry in pieces}).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()
