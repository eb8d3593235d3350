"""`place` on an open table: a player's step is judged, recorded and followed by whatever it settles."""

from collections.abc import Collection
from dataclasses import replace
from math import inf
from typing import Any

import numpy as np
import shapely
from pydantic import ValidationError
from shapely.geometry.base import BaseGeometry

from ...constraints.errors import BadOption, IllegalStep, Message, Syntax, joined, unknown
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Seat
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ...constraints.schema import Names, number_or_word
from ...constraints.turns import referee
from ...constraints.turns.next_step import NextStep, piece_in_hand, refusal_to_reserve
from ...constraints.turns.progress import Progress, Turn
from ...constraints.turns.referee import PlacementOptions
from ...constraints.words import keyword
from ...geometry.regions import lattice
from ...geometry.shapes import Point, Poses
from ...output.terminal.moves import spot_words, steps_text
from ...scenarios.options import option
from ...scenarios.setups.tape import Tape, row_keys
from ...scenarios.setups.tape_pose import by_id_or_name, taped_pose
from ..request.choices import matching_option
from .play import play_out, take_automatic_steps
from .take import UNDO, Move, Placed, unused_values, with_choice, with_piece, with_value


def take_step(setup: Setup, move: Move, due: NextStep) -> Placed[Any]:
    """Take the step that is due. `--auto` plays the rest out in any case, so with `--all` it returns them all."""
    start, seed = Progress(setup), move.dice_seed(setup)
    assert start.turn
    if move.auto:
        return _play_steps(start, move, seed, due)
    take = _make_choice if due.action == "choose" else _put
    taken, warnings = take(start, start.turn, due, move, seed)
    after = take_automatic_steps(taken, seed)
    if after.turn and (stuck := play_out(after, seed, wanted=0).stuck):
        warnings.append(_no_room(stuck))
    return Placed(after.setup, steps_text([start, after]), tuple(warnings))


def _no_room(stuck: str) -> str:
    return Message(f"after this step no room was found for {stuck}. ", UNDO, " takes it back.")


def _play_steps(start: Progress, move: Move, seed: int, due: NextStep) -> Placed[Any]:
    game = play_out(start, seed, None if due.action == "choose" else move.piece, wanted=inf if move.all else 1)
    if game.stuck and (move.all or not game.steps):
        raise IllegalStep(Message(f"No room was found for {game.stuck}. ", UNDO, " takes back the last step."))
    steps = game.steps if move.all else game.steps[:1]
    return Placed(steps[-1].setup, steps_text([start, *steps]), (_no_room(game.stuck),) if game.stuck else ())


def _make_choice(progress: Progress, turn: Turn, due: NextStep, move: Move, seed: int) -> tuple[Progress, list[str]]:
    """Make the choice that is due. A marker's value may be given for any of those that lack one, or for several."""
    if not move.choose:
        raise IllegalStep(Message("That is out of turn. ", due.text, Syntax(f" Give --choose {due.choice}=VALUE.")))
    markers = {keyword(marker.id): marker for marker in turn.state.unvalued if turn.marker}
    for name, typed in move.choose.items():
        _require_due(keyword(name), markers or [keyword(str(due.choice))], progress, due)
        if (value := matching_option(str(typed), due.options)) is None:
            raise IllegalStep(f"That is not open. {due.text}")
        if marker := markers.pop(keyword(name), None):
            if number_or_word(value) not in unused_values(progress, turn.step):
                advice = Message("Choose another, or take that one back with ", UNDO, ".")
                raise IllegalStep(Message("Another marker has that value. ", advice))
            progress = with_value(progress, marker, number_or_word(value))
        elif turn.step.carried_by:
            progress = with_piece(progress, replace(turn.state.waiting[0], carried_by=value), turn.step, seed)
        else:
            progress = with_choice(progress, str(due.choice), value)
    return progress, []


def _require_due(name: str, expected: Collection[str], progress: Progress, due: NextStep) -> None:
    if name in expected:
        return
    known = [*progress.table.scenario.choices, *expected]
    if name not in (*known, *map(keyword, progress.table.pieces)):
        raise BadOption("choose", f"this table has {unknown('choice', name, dict.fromkeys(known))}")
    raise IllegalStep(f"That is out of turn. {due.text}")


def _put(progress: Progress, turn: Turn, due: NextStep, move: Move, seed: int) -> tuple[Progress, list[str]]:
    piece = piece_in_hand(progress, turn, move.piece)
    if move.reserve:
        if refusal := refusal_to_reserve(piece, turn, progress):
            raise IllegalStep(refusal)
        return with_piece(progress, piece.held_back(), turn.step, seed), []
    readings = referee.open_readings(progress)
    room, judged = PlacementOptions(piece, turn, readings), [referee.with_tape_slack(table) for table in readings]
    piece = _as_typed(room, move, due, progress)
    if not piece.supports:
        piece = room.standing_on(piece, referee.hosts_under(piece, room.hosts(), judged[0]))
    verdicts = [(_faults(piece, turn, room.seat, table), table) for table in judged]
    faults, table = min(verdicts, key=lambda pair: len(pair[0]))
    if faults:
        raise _refusal(faults, piece, room, table)
    warnings = [_word_finding(finding) for finding in referee.objections(piece, table, "warning")]
    return with_piece(progress, piece, turn.step, seed), warnings


def _faults(piece: Piece, turn: Turn, seat: Seat | None, table: Table) -> list[str]:
    faults = list(map(_word_finding, referee.objections(piece, table, more=referee.turn_rules(piece, turn))))
    if seat and not faults and not piece.exempt:
        is_there = any(seat.hosts.matches(below, table) for below in table.beneath(piece))
        if not is_there or seat.inside == bool(piece.on_top_of):
            return [f"{piece.title} must {'be inside' if seat.inside else 'stand on top of'} {seat.hosts.some(table)}."]
    return faults


def _word_finding(finding: Finding) -> str:
    return f"{finding.text} (Our ruling: {finding.rule.ruling})" if finding.rule.ruling else finding.text


def _as_typed(room: PlacementOptions, move: Move, due: NextStep, progress: Progress) -> Piece:
    """Return the piece where the move puts it, and on what the move says."""
    piece, table = room.piece, progress.table
    if move.at is not None:
        angle = due.angle if move.angle is None else move.angle % 360
        return replace(piece, at=move.point(progress.setup), angle=angle)
    if move.tape is not None:
        return _by_tape(piece, move.tape, move.angle, due, table)
    for name in move.choose:
        _require_due(keyword(name), [referee.HOST], progress, due)
    host = _host(str(next(iter(move.choose.values()))), "choose", table)
    angle = 0.0 if piece.form.diameter else host.angle
    return room.standing_on(piece, (host.id,)).posed(Poses.about(piece.form, host.pose.middles, angle))


def _host(piece_id: str, source: str, table: Table) -> Piece:
    terrain = {piece.id: piece for piece in table.placed() if piece.is_a("terrain")}
    if piece_id not in terrain:
        raise BadOption(source, f"this table has {unknown('piece of terrain', piece_id, terrain)}")
    return terrain[piece_id]


def _by_tape(piece: Piece, words: str, angle: float | None, due: NextStep, table: Table) -> Piece:
    with option("tape"):
        keys = row_keys(words, piece.id, piece.noun, (), ())
        try:
            tape = Tape.model_validate(keys["tape"], context=Names(table.units))
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
        if angle is None and not tape.gives_angle:
            angle = due.angle
        down = {key: one.pose for key, one in by_id_or_name(table.placed()).items()}
        at, angle, form = taped_pose(tape, piece.form, angle, (table.board.width, table.board.height), down)
    on_top_of = tuple(_host(key, "tape", table).id for key in keys.get("on_top_of", ()))
    inside = _host(keys["inside"], "tape", table).id if "inside" in keys else None
    return replace(piece, at=at, angle=angle, form=form, on_top_of=on_top_of, inside=inside)


def _refusal(faults: list[str], piece: Piece, room: PlacementOptions, table: Table) -> IllegalStep:
    """Word a refusal, with the nearest legal spot: at the piece's angle if it has one there."""
    assert piece.at
    angle, region = piece.angle, room.region(piece.angle)
    if region.is_empty:
        angle, region = room.first_angle, room.region(room.first_angle)
    if region.is_empty:
        return IllegalStep(joined([*faults, Message("No legal spot is left. ", UNDO, " takes back the last step.")]))
    spot = _nearest_spot(piece.at, region, table)
    turned = f", at angle {angle:g}" if angle != piece.angle else ""
    advice = Message("The nearest legal spot is ", spot_words(spot, table), f"{turned}.")
    return IllegalStep(joined([*faults, advice]), spot)


def _nearest_spot(at: Point, region: BaseGeometry, table: Table) -> Point:
    """Find the nearest point of the region, on a tape's marks if one is close."""
    mark = table.tape.fine
    nearest = shapely.get_point(shapely.shortest_line(region, shapely.Point(at)), 0)
    points = lattice(region.buffer(0.001).intersection(nearest.buffer(2 * mark)), mark)
    points = points if len(points) else shapely.get_coordinates(nearest)
    x, y = points[np.linalg.norm(points - at, axis=1).argmin()].round(4).tolist()
    return x, y
