"""What is to be done next, in words and as data, and all the steps as a briefing numbers them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal

import shapely
from shapely.geometry.base import BaseGeometry

from ..errors import BadOption, IllegalStep, Message, Syntax, unknown
from ..model.briefing_spec import fill_placeholders, open_places
from ..model.pieces import Piece
from ..model.places import places_picked
from ..model.table import Table
from ..rules.base import Rule
from ..words import agreeing, capitalised, counted, id_order, listed, player, plural, possessive, role_title
from .progress import Progress, StepState, Turn
from .referee import HOST, PlacementOptions, objections, open_choice, open_readings

_MAP_COMES_FIRST = "Where a step below places or picks something that the map already shows, keep to the map."


def _does(role: str | None, deed: str, table: Table) -> str:
    return capitalised(agreeing(player(role, table.scenario.roles), deed))


def _choice_text(progress: Progress, turn: Turn, options: Sequence[str]) -> str:
    """Say who chooses what, and among which options."""
    table, name = progress.table, turn.step.choose
    among = Syntax(f": {listed(options, 'or')}") if options else ": but there is none to choose from"
    if turn.marker:
        where = f" on {listed(turn.marker.on_top_of)}" if turn.marker.on_top_of else ""
        what = f"secretly chooses the value of {turn.marker.title}{where}, each value once"
    elif name:
        choice = table.scenario.choices[name]
        if turn.step.say and choice.called and choice.is_place:  # the step words the deed, and `called` its result
            return Message(fill_placeholders(turn.step.say, table, progress.setup.choices).rstrip("."), among, ".")
        is_own = choice.by and not choice.called
        own = f"their {name.replace('-', ' ')}" if is_own else choice.title(name, table.scenario.roles)
        what = f"{'secretly ' if choice.secret else ''}chooses {own}"
    else:
        what = f"chooses who carries {turn.state.waiting[0].title}"
    return Message(_does(turn.role, what, table), among, ".")


def _placing_text(progress: Progress, turn: Turn, room: PlacementOptions, may_wait: bool) -> str:
    """Say who places which piece, and what the rules demand of it. Rules that rest on an open choice are left out."""
    table, piece, state = room.readings[0], room.piece, turn.state
    if team := state.step.team:
        steps = [one for one in progress.states if one.step.team == team and one.step.reserve is not True]
        down = sum(len(one.taken) for one in steps)
        total = down + sum(one.left for one in steps)
        which = f"{piece.id} ({role_title(piece.tags[0])})" if piece.tags and not piece.name else piece.title
        what = f"deploys model {down + 1} of {total}, {which}{' or another' if len(state.waiting) > 1 else ''}"
    else:
        total = len(state.taken) + state.left
        what = f"places {piece.noun} {len(state.taken) + 1} of {total}" if total > 1 else f"places {piece.title}"
    made = {name: way for name, way in table.choices.items() if all(r.choices[name] == way for r in room.readings)}
    unmade = open_places(replace(table, choices=made))
    shares = [(rule, ways) for rule, ways in room.shares(table) if unmade.isdisjoint(rule.words_used())]
    asked = [(rule, ways) for rule, ways in shares if _asks_something(rule, ways, piece, table)]
    demands = [demand for _, ways in asked if (demand := _demand(ways, table))]
    if room.seat and (hosts := list(dict.fromkeys(way.piece.supports[0] for way in room.ways))):
        how = "inside" if room.seat.inside else "on"
        demands.insert(0, f"go {how} {'one of ' if hosts[1:] else ''}{listed(hosts, 'or')}")
    where = f": it must {', and '.join(demands)}" if demands else "" if asked else ", anywhere that it fits"
    sentences = [
        *_remarks(progress, turn, table),
        f"{_does(turn.role, what, table)}{where}.",
        *(rule.sentence(table) for rule, ways in asked if not _demand(ways, table)),
        "It may be held in reserve." if may_wait else "",
        "No legal spot is left for it." if room.angle_with_room is None else "",
    ]
    return " ".join(filter(None, sentences))


def _remarks(progress: Progress, turn: Turn, table: Table) -> list[str]:
    """Return what the players do by themselves just before this step, such as a duel."""
    if turn.state.taken:
        return []
    before = reversed(progress.states[: progress.states.index(turn.state)])
    remarks = takewhile(lambda step: step.is_remark, (state.step for state in before))
    return [fill_placeholders(str(step.say), table, progress.setup.choices) for step in remarks][::-1]


def _asks_something(rule: Rule, ways: list[list[Rule]], piece: Piece, table: Table) -> bool:
    """Whether the rule is the scenario's own, and narrows where this piece may go."""
    if places_picked(rule.pieces):
        return not piece.exempt and rule.pieces.anywhere.matches(piece, table)
    if rule in table.game.rules or not all(ways) or not rule.binds(piece, table):
        return False
    if len(ways) == 1:
        return True
    regions = [way[0].region(piece, table) for way in ways]
    return None in regions or not shapely.union_all(regions).buffer(0.01).covers(table.board.outline)


def _demand(ways: list[list[Rule]], table: Table) -> str:
    """Join the demands of a rule's ways with "or". It is empty for a rule that has only a sentence."""
    if any(not way or places_picked(way[0].pieces) or not way[0].demand(table) for way in ways):
        return ""
    demands = [words.split() for words in dict.fromkeys(way[0].demand(table) for way in ways)]
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*demands, strict=False))))
    rests = [" ".join(words[shared:]) for words in demands]
    return f"{' '.join(demands[0][:shared])} {listed(filter(None, rests), 'or')}".strip()


@dataclass(frozen=True)
class NextStep:
    """Whose turn it is and what they must do. It holds no secret.

    `region` is where the `at` of `piece` may be, in inches, when it is turned to `angle`. Any of `pieces` may go.
    """

    text: str
    done: bool = False
    role: str | None = None
    action: Literal["place", "choose"] | None = None
    kind: str | None = None
    choice: str | None = None
    options: tuple[str, ...] = ()
    several: bool = False  # more than one option may be given, parted by commas
    secret: bool = False  # the answer is for its role alone
    piece: Piece | None = None
    pieces: tuple[str, ...] = ()
    may_reserve: bool = False
    flags: tuple[str, ...] = ("--at X,Y", "--tape WORDS")  # that can say where the piece goes
    angle: float = 0.0
    find_region: Callable[[], BaseGeometry | None] = field(default=lambda: None, repr=False, compare=False)

    @cached_property
    def region(self) -> BaseGeometry | None:
        return self.find_region()

    @property
    def hint(self) -> str:
        """How to take the step on the command line."""
        if self.done:
            return ""
        value = " (which asks for it unseen)" if self.secret else "=VALUE"
        ways = [f"--choose {self.choice}{value}"] if self.action == "choose" else list(self.flags)
        ways += ["--reserve", "--auto"] if self.may_reserve else ["--auto"]
        return f"Take it with `place` and {listed(ways, 'or')}."

    def as_dict(self) -> dict[str, Any]:
        """Return what `next --json` prints."""
        if self.done:
            return {"done": True, "text": self.text}
        chosen = {"choice": self.choice, "options": list(self.options)}
        what = chosen if self.action == "choose" else {"kind": self.kind}
        return {"done": False, "role": self.role, "action": self.action, **what, "text": self.text}


def next_of(progress: Progress, piece_id: str | None = None) -> NextStep:
    """Describe the turn that is due on an open table, for the first piece that may go or for the one named."""
    if not (turn := progress.turn):
        table = progress.table
        first = f" {_does(table.scenario.control, table.game.first_turn, table)}." if table.scenario.control else ""
        return NextStep(f"Setup is complete.{first}", done=True)
    if turn.is_choice:
        name, options = open_choice(progress)
        choice = progress.table.scenario.choices.get(turn.step.choose or "")
        secret = bool(turn.marker or (choice and choice.secret))
        text = _choice_text(progress, turn, options)
        return NextStep(text, role=turn.role, action="choose", choice=name, options=tuple(options), secret=secret)
    piece = piece_in_hand(progress, turn, piece_id)
    room = PlacementOptions(piece, turn, open_readings(progress))
    may_wait = not refusal_to_reserve(piece, turn, progress)
    return NextStep(
        _placing_text(progress, turn, room, may_wait),
        role=turn.role,
        action="place",
        kind=piece.kind,
        piece=piece,
        pieces=tuple(other.id for other in turn.state.waiting),
        may_reserve=may_wait,
        flags=(f"--choose {HOST}=ID", "--at X,Y") if turn.step.kind and room.seat else NextStep.flags,
        angle=room.first_angle,
        find_region=lambda: room.region(room.first_angle),
    )


def piece_in_hand(progress: Progress, turn: Turn, piece_id: str | None) -> Piece:
    """Find the piece that a player names, or else the first that is waiting. Raises IllegalStep for one out of turn."""
    waiting = {piece.id: piece for piece in turn.state.waiting}
    if piece_id is None or piece_id in waiting:
        return waiting[piece_id] if piece_id else turn.state.waiting[0]
    if piece_id not in progress.table.pieces:
        raise BadOption("piece", f"this table has {unknown('piece', piece_id, progress.table.pieces)}")
    piece = progress.table.pieces[piece_id]
    why = "out of turn" if piece.waits else "already set up"
    raise IllegalStep(f"{piece.title} is {why}. {next_of(progress).text}")


def refusal_to_reserve(piece: Piece, turn: Turn, progress: Progress) -> str:
    """Say why the piece may not be held back by choice, or return nothing if it may."""
    step = turn.step
    if step.reserve == "if-no-room" and not piece.exempt:
        return f"{piece.title} goes into reserve only if no legal spot is left for it."
    if step.kind and step.reserve is not True and (step.at_least is None or len(turn.state.taken) < step.at_least):
        return f"{piece.title} must go on the table."
    return " ".join(finding.text for finding in objections(piece.held_back(), progress.table))


def numbered_steps(progress: Progress, table: Table) -> tuple[str, ...]:
    """Word the steps for one table, which has only the choices that are made. No line rests on what a secret is."""
    setup, typed, states = progress.setup, table.scenario.briefing.setup, progress.states
    if setup.zones_only:
        states = sorted(states, key=lambda state: not (state.step.kind and all(piece.at for piece in state.taken)))
    own_words = any(state.step.say for state in states)
    lines = [fill_placeholders(line, table, setup.choices) for line in typed]
    if typed and not own_words:
        return _MAP_COMES_FIRST, *lines
    # One step's words often serve for all the deploying, as in "take turns to deploy". A file that words its steps
    # and lists none for a team may start with no models on the table.
    deploying = [step for step in table.scenario.setup if step.team]
    says_deploy = any(step.say for step in deploying) if deploying else own_words
    for state in states:
        is_covered = typed or (says_deploy and state.step.team)
        if say := state.step.say or ("" if is_covered else _plain_words(state, table)):
            lines.append(_as_it_stands(fill_placeholders(say, table, setup.choices), state, progress, table))
    return tuple(dict.fromkeys(lines))


def _plain_words(state: StepState, table: Table) -> str:
    """Word a step that its file does not. One that asks nothing of a player has no words."""
    step, roles = state.step, table.scenario.roles
    if step.choose:
        choice = table.scenario.choices[step.choose]
        how = "secretly chooses" if choice.secret else "chooses"
        words = f"{agreeing(player(choice.by, roles), how)} {choice.title(step.choose, roles)}."
        return "" if choice.overlap_of else capitalised(words).replace("{", "(").replace("}", ")")
    who = listed(player(role, roles) for role in step.by or [step.team])
    if step.team and step.reserve is not True and (state.left or any(piece.at for piece in state.taken)):
        turns = ", taking turns with the team before" if step.alternate else ""
        return capitalised(f"{agreeing(who, 'deploys')}{turns}.")
    if step.by:
        opening = f"{who} take turns to place" if len(step.by) > 1 else agreeing(who, "places")
        return capitalised(f"{opening} {counted(int(step.count or 1), step.kind[0].replace('-', ' '))}.")
    return ""


def _as_it_stands(line: str, state: StepState, progress: Progress, table: Table) -> str:
    """Reword the line of a step for what the table already shows of it."""
    step, setup, roles = state.step, progress.setup, table.scenario.roles
    down = sorted((piece for piece in state.taken if piece.at), key=lambda piece: id_order(piece.id))
    if step.choose:
        choice = table.scenario.choices[step.choose]
        called = capitalised(choice.title(step.choose, roles))
        if step.choose in table.choices or step.choose in setup.choices:
            made = table.choices[step.choose].word if choice.is_place else setup.choices[step.choose]
            return f"{called} is already chosen: {made}."
        if state.done and choice.by:
            return f"{called} is already chosen, in secret, on {possessive(player(choice.by, roles))} sheet."
    elif step.team:
        if down and setup.players_place and not setup.zones_only:
            return f"{line} The map shows who is down."
    elif step.carried_by:
        if state.taken and not setup.zones_only:
            return f"{line} Here {listed(str(piece.carried_by) for piece in state.taken)} has it."
    elif step.by and down:
        if state.left:
            return f"{line} The map shows {listed(piece.id for piece in down)}, with {state.left} to go."
        minded = _kept_from_models(down[0], table) if setup.zones_only else ()
        otherwise = [f"To place your own instead: {line}"] if step.say else []
        return " ".join([_already_placed(down, table), *minded, *otherwise])
    elif step.values and state.done and down and (hiders := table.knowers_of(down[0])):
        owners = capitalised(listed((possessive(player(role, roles)) for role in hiders), "or"))
        return f"{_already_placed(down, table)} {owners} sheet has the values."
    return line


def _already_placed(pieces: list[Piece], table: Table) -> str:
    many = len(pieces) > 1
    hidden = table.is_face_down(pieces[0])
    noun, ids = pieces[0].noun, listed(piece.id for piece in pieces)
    names = f"the {counted(len(pieces), noun)}" if len(pieces) > 4 else f"{plural(noun) if many else noun} {ids}"
    return capitalised(f"{names} {'go' if many else 'goes'} where the map shows{', face down' if hidden else ''}.")


def _kept_from_models(piece: Piece, table: Table) -> Iterator[str]:
    """Word the distances that the piece was to keep from models, which must now mind them as they deploy."""
    models = [other for other in table.pieces.values() if other.kind == "model"]
    for rule in (rule for rule in table.scenario.rules if rule.severity == "error" and rule.binds(piece, table)):
        if any(rule.clearance(piece, model, table) for model in models):
            yield rule.sentence(table)
