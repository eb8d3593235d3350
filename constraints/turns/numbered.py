"""The numbered steps of a briefing. A step that the table has already taken says so, and asks for nothing."""

from collections.abc import Iterator

from ..model.pieces import Piece
from ..model.placeholders import fill_placeholders
from ..model.table import Table
from ..words import agreeing, capitalised, counted, id_order, listed, player, plural
from .progress import Progress, StepState

_MAP_COMES_FIRST = "Where a step below places or picks something that the map already shows, keep to the map."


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
            return f"{called} is already chosen, in secret. The sheet of {player(choice.by, roles)} shows it."
    elif step.team:
        if down and not setup.zones_only:
            return f"{line} {'The map shows who is down.' if setup.players_place else 'The map shows one way.'}"
    elif step.carried_by:
        if state.taken and not setup.zones_only:
            return f"{line} Here {listed(str(piece.carried_by) for piece in state.taken)} has it."
    elif step.by and down:
        if state.left:
            return f"{line} The map shows {listed(piece.id for piece in down)}, with {state.left} to go."
        return " ".join(
            [_already_placed(down, table), *(_kept_from_models(down[0], table) if setup.zones_only else ())]
        )
    elif step.values and state.done and down and (hiders := table.knowers_of(down[0])):
        owners = listed(player(role, roles) for role in hiders)
        return f"{_already_placed(down, table)} The sheet of {owners} has the values."
    return line


def _already_placed(pieces: list[Piece], table: Table) -> str:
    many = len(pieces) > 1
    hidden = table.is_face_down(pieces[0])
    names = f"{plural(pieces[0].noun)} {listed(piece.id for piece in pieces)}" if many else pieces[0].title
    return capitalised(f"{names} {'go' if many else 'goes'} where the map shows{', face down' if hidden else ''}.")


def _kept_from_models(piece: Piece, table: Table) -> Iterator[str]:
    """Word the distances that the piece was to keep from models, which must now mind them as they deploy."""
    models = [other for other in table.pieces.values() if other.kind == "model"]
    for rule in (rule for rule in table.scenario.rules if rule.severity == "error" and rule.binds(piece, table)):
        if any(rule.clearance(piece, model, table) for model in models):
            yield rule.sentence(table)
