"""`place` for a raid: reads a player's answer, referees it, and takes the step or takes one back."""

import math
import re
from dataclasses import replace

from ....constraints.errors import BadOption, IllegalStep, Message, Syntax, joined, unknown
from ....constraints.games.cqb import order
from ....constraints.games.cqb.options import NONE, POSTURES, Spot, is_hopeless, legal_spots, options_of
from ....constraints.games.cqb.order import RaidStep, due_step, steps_of
from ....constraints.games.cqb.raid import MARKER, Raid, RaidPiece
from ....constraints.games.cqb.scenario import HOSTILE
from ....constraints.games.cqb.site import floor_name
from ....constraints.games.cqb.views import next_in_raid
from ....constraints.words import counted, keyword
from ....geometry.squares import column_name, middle_of, square_of
from ....scenarios.options import option
from ...turns.take import UNDO, Move, Placed, no_such_step
from .choices import target_of, with_choice, without_choice
from .entries import named_ways
from .play import Defence, play_choice
from .request import raid_dice

_HOPELESS = Message(
    "this leaves no legal way to finish the hostile setup. Take it back with ",
    UNDO,
    Syntax(". `next --view hostile`", ". The hostile view"),
    " tells the hostile player what is lacking.",
)
_AT = "give a square such as E7, a square and its floor such as E7,1, or a room"


def place_in_raid(raid: Raid, move: Move) -> Placed[Raid]:
    """Take the step that is due. Nothing that is said of the hostile setup names a room, a square or a figure."""
    if foreign := [name for name in ("tape", "reserve", "angle") if getattr(move, name) not in (None, False)]:
        raise BadOption(foreign[0], "has no meaning in a raid, which is set up on squares. Use --at or --choose.")
    step = due_step(raid)
    assert step
    after = _play_step(raid, step, move.piece, move.dice_seed(raid)) if move.auto else _take_answer(raid, step, move)
    # The response's own step must not tell it of a fault in the ambush.
    is_told = (move.all or step.role == HOSTILE) and is_hopeless(after)
    warnings = (_HOPELESS,) if is_told and (not due_step(after) or not is_hopeless(raid)) else ()
    return Placed(after, "\n".join(_deeds(raid, after, step)), warnings)


def _play_step(raid: Raid, step: RaidStep, piece_id: str | None, seed: int) -> Raid:
    if step.pieces is None:
        return with_choice(raid, step, play_choice(raid, step, raid_dice(seed, "auto", step.name)))
    piece = _piece_in_hand(raid, step, piece_id)
    if not (spots := legal_spots(step, piece, raid)):
        raise IllegalStep(Message(f"No square is left for a {step.name}. Take steps back with ", UNDO, "."))
    return put_piece(raid, step, piece, Defence(raid, raid_dice(seed, "auto", piece.id)).best_spot(piece, spots))


def _take_answer(raid: Raid, step: RaidStep, move: Move) -> Raid:
    chosen = {keyword(name): str(value) for name, value in move.choose.items()}
    if step.pieces is None and chosen.keys() == {step.name}:
        return with_choice(raid, step, _answers(chosen[step.name], step, raid))
    if step.pieces is not None and move.at is not None:
        piece = _piece_in_hand(raid, step, move.piece)
        return put_piece(raid, step, piece, _spot_at(move, raid, step, piece))
    if step.name == order.FIGURE and chosen.keys() == {"marker"}:
        markers = {marker.id: spot for marker in raid.of_kind(MARKER) if (spot := raid.place_of(marker))}
        if (name := chosen["marker"]) not in markers:
            raise BadOption("choose", unknown("marker", name, markers))
        return put_piece(raid, step, _piece_in_hand(raid, step, move.piece), markers[name])
    known = [*(other.name for other in steps_of(raid) if other.pieces is None), "marker"]
    if strange := [name for name in chosen if name not in known]:
        raise BadOption("choose", f"this raid has {unknown('choice', strange[0], known)}")
    raise IllegalStep(joined(["That is out of turn.", next_in_raid(raid).text]))


def _piece_in_hand(raid: Raid, step: RaidStep, piece_id: str | None) -> RaidPiece:
    if found := [piece for piece in step.waiting if piece_id in (None, piece.id)]:
        return found[0]
    raise IllegalStep(f"{piece_id} is not one of the pieces that are due. {next_in_raid(raid).text}")


def _answers(typed: str, step: RaidStep, raid: Raid) -> list[str]:
    """Read the answers to a choice as ids. A room may be given by name or number, and a way in by sort or square."""
    options, words = options_of(step, raid), [word.strip() for word in typed.split(",") if word.strip()]
    if [keyword(word) for word in words] in ([], [NONE]):
        if not step.optional:
            raise IllegalStep(joined(["That choice needs an answer.", next_in_raid(raid, step.role).text]))
        return []
    answers = [_answer(word, step, raid, options) for word in words]
    answers = answers if step.name in (order.TRAPS, order.EXTRA_TRAP) else list(dict.fromkeys(answers))
    if step.most and len(answers) > step.most:
        raise IllegalStep(f"That is {len(answers)} answers, and this choice takes at most {step.most}.")
    return answers


def _answer(word: str, step: RaidStep, raid: Raid, options: list[str]) -> str:
    site = raid.site
    if step.sort in (*POSTURES, order.PRIORITY, order.RETREAT):
        with option("choose"):
            room = site.room_called(word)
        if room.id not in options:
            raise IllegalStep("That room has a posture already, or no square to stand on. A room has one posture.")
        return room.id
    found = [name for name in options if name == word]
    if not found and step.name in (order.ENTRIES, order.WEAKENED, order.KEYCARD):
        found = [way.id for way in named_ways(site, word, raid.scenario, indoors=True) if way.id in options]
    found = found or [name for name in options if keyword(name) == keyword(word)]
    if len(found) > 1:
        raise BadOption("choose", f'"{word}" could be {len(found)} openings. Name one by its square or its id.')
    if not found:
        raise IllegalStep(joined([f'"{word}" is not on offer.', next_in_raid(raid, step.role).text]))
    return found[0]


def _spot_at(move: Move, raid: Raid, step: RaidStep, piece: RaidPiece) -> Spot:
    """Read `at`: a square by name or as x,y, and then perhaps a floor; or a room, in which a square is picked."""
    site, (west, south, east, _) = raid.site, raid.site.bounds
    parts = [str(part).strip() for part in (move.at.split(",") if isinstance(move.at, str) else move.at or ())]
    columns = {column_name(x - west): x for x in range(west, east)}
    if parts and (named := re.fullmatch(r"([A-Z]{1,2})([0-9]{1,3})", parts[0].upper())) and parts[0] not in site.room:
        if named[1] not in columns:
            raise BadOption("at", f"the columns of this plan run from A to {list(columns)[-1]}.")
        square, rest = (columns[named[1]], south + int(named[2]) - 1), parts[1:]
    elif len(parts) == 1:
        return _spot_in_room(parts[0], move, raid, step, piece)
    else:
        square, rest = square_of(replace(move, at=parts[:2]).point(raid)), parts[2:]
    floors = {str(floor): floor for floor in site.floors}
    if rest and (len(rest) > 1 or rest[0] not in floors):
        raise BadOption("at", f"{_AT}. The floors are {', '.join(floors)}.")
    return floors[rest[0]] if rest else site.ground_floor, square


def _spot_in_room(name: str, move: Move, raid: Raid, step: RaidStep, piece: RaidPiece) -> Spot:
    try:
        room = raid.site.room_called(name)
    except ValueError as error:
        raise BadOption("at", f"{_AT}: {error}") from None
    spots = {spot: where for spot, where in legal_spots(step, piece, raid).items() if where == room.id}
    if not spots:
        raise IllegalStep("That room has no square left.")
    return Defence(raid, raid_dice(move.dice_seed(raid), "auto", piece.id)).spot(piece, spots, may_show=False)


def put_piece(raid: Raid, step: RaidStep, piece: RaidPiece, spot: Spot) -> Raid:
    """Put a piece on a square, or under the marker there. Raises IllegalStep."""
    spots = legal_spots(step, piece, raid)
    marker = next((marker for marker in raid.of_kind(MARKER) if raid.place_of(marker) == spot), None)
    if spot not in spots:
        raise IllegalStep(_refusal(raid, step, spot, spots, marker is not None))
    if marker:
        piece = replace(piece, hidden_by=marker.id)
    else:
        piece = replace(piece, room=spots[spot], at=middle_of(spot[1]))
        piece = replace(piece, covers=target_of(piece, raid))
    return raid.with_pieces([piece]).with_step(f"place {piece.id}")


def _refusal(raid: Raid, step: RaidStep, spot: Spot, spots: dict[Spot, str], has_marker: bool) -> str:
    (floor, square), site = spot, raid.site
    if has_marker and step.name == order.FIGURE:
        strong, weak, civilians = raid.marker_capacity.values()
        most = f"{counted(strong, 'strong figure')}, {counted(weak, 'weak one')} or {counted(civilians, 'civilian')}"
        return f"A marker hides {most}, and never a mix. Pick another."
    why = "is taken" if any(room.holds(square) for room in site.on_floor(floor)) else "is in no room"
    text = f"{site.square_name(middle_of(square))} ({floor_name(floor).lower()}) {why}."
    if not spots:
        return f"{text} No square is left."
    other, nearest = min(spots, key=lambda each: (each[0] != floor, math.dist(each[1], square)))
    name = site.square_name(middle_of(nearest)) + ("" if other == site.ground_floor else f",{other}")
    return f"{text} The nearest legal square is {name}, {round(math.dist(nearest, square), 1):g} squares away."


def _deeds(before: Raid, after: Raid, step: RaidStep) -> list[str]:
    who = f"The {step.role} player"
    if step.pieces is not None:
        return [f"{who} placed a {'marker' if step.name == MARKER else step.name}."]
    if step.name == order.ENTRIES:
        return [f"{who} chose the entries: {', '.join(after.entries)}."]
    notes = after.notes[len(before.notes) :]
    return [f"{who} made the choice `{step.name}`{', in secret' if step.secret else ''}.", *notes]


def without_raid_step(raid: Raid, verb: str, words: str) -> Raid:
    """Undo one line of `steps_taken`."""
    name, *remembered = words.split() or [""]
    if verb == "place" and words in raid.piece:
        return raid.with_pieces([replace(raid.piece[words], at=None, room=None, hidden_by=None, covers=None)])
    if verb == "choose" and name in (step.name for step in steps_of(raid) if step.pieces is None):
        return without_choice(raid, name, remembered)
    raise no_such_step(verb, words)
