"""The order of a scenario's steps, and how far a setup has come. That is read from the table, so any table has it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..model.pieces import GONK, LEADER, Piece, free_id
from ..model.scenario import Scenario, SetupStep
from ..model.selectors import share_of
from ..model.setup import Setup
from ..model.table import Table
from ..model.teams import id_prefix, models_of
from ..rules.amounts import reluctance_to_hold_back
from ..rules.base import Finding, error_rule, warning_rule
from ..words import agreeing, listed, plural

OUT_OF_TURN = "order-of-steps"  # the rule's id


def _ordered_steps(scenario: Scenario) -> list[SetupStep]:
    """List the steps of a scenario that is in its form for a board.

    A player's choice of a place that has no step comes before the first turn of any player, and any other choice
    last, secrets first. A team with no step deploys after those that have one.
    """
    steps = list(scenario.setup)
    whole = {step.team for step in steps if step.count is None and not step.only.model_fields_set}
    steps += [SetupStep.model_construct(team=role) for role in scenario.roles if role not in whole]
    chosen = {step.choose for step in steps}
    missing = {name: one for name, one in scenario.choices.items() if (one.by or one.secret) and name not in chosen}
    places = [name for name, choice in missing.items() if choice.is_place]
    others = [name for name in missing if name not in places]
    others.sort(key=lambda name: (not missing[name].secret, bool(missing[name].overlap_of)))
    first = next(index for index, step in enumerate(steps) if step.by or step.team)
    before, last = ([SetupStep.model_construct(choose=name) for name in names] for names in (places, others))
    return [*steps[:first], *before, *steps[first:], *last]


def choices_after_secrets(scenario: Scenario) -> set[str]:
    """Name the open choices of a piece or a value that the rules make only once a secret is hidden."""
    hidden, found = False, set()
    face_down = {kind for entry in scenario.face_down for kind in entry.pieces.kind}
    for step in _ordered_steps(scenario):
        choice = scenario.choices.get(step.choose or "")
        if choice and hidden and not choice.secret and not choice.is_place:
            found.add(str(step.choose))
        hidden |= bool(choice and choice.secret) or not face_down.isdisjoint(step.kind)
        hidden |= bool(step.values) and any(not entry.pieces.kind for entry in scenario.face_down)
    return found


@dataclass(frozen=True)
class StepState:
    """One step on one table. Any of the `waiting` pieces may go next, and `left` of them still must.

    `unvalued` are the face-down markers whose values a player has yet to choose.
    """

    step: SetupStep
    taken: tuple[Piece, ...] = ()
    waiting: tuple[Piece, ...] = ()
    left: int = 0
    unvalued: tuple[Piece, ...] = ()

    @property
    def done(self) -> bool:
        return not self.left and not self.unvalued


@dataclass(frozen=True)
class Turn:
    """The step that is due, and who takes it. One that is left to no player has no `role`."""

    state: StepState
    role: str | None

    @property
    def step(self) -> SetupStep:
        return self.state.step

    @property
    def marker(self) -> Piece | None:
        """The face-down marker whose value is to be chosen now."""
        return None if self.state.left else self.state.unvalued[0]

    @property
    def is_choice(self) -> bool:
        return bool(self.step.choose or self.step.carried_by or self.marker)


class Progress:
    """The state of every step. `table` has, with no `at`, the pieces that the steps call for and the setup lacks."""

    def __init__(self, setup: Setup, table: Table | None = None) -> None:
        self.setup, self.table = setup, table or setup.table()
        self._claimed: set[str] = set()
        steps = _ordered_steps(self.table.scenario)
        # Scenery may be of a kind that players place too, so only so many of those on the table are theirs.
        self._theirs = Counter[str]()
        for step in (step for step in steps if step.by):
            self._theirs[step.kind[0]] += int(step.count or 1)
        self._theirs -= Counter(piece.kind for piece in setup.pieces if piece.waits)
        self.states = [self._state(step) for step in steps]

    @cached_property
    def turn(self) -> Turn | None:
        """The turn that is due, or None once the setup is complete."""
        first = next((index for index, state in enumerate(self.states) if not state.done), None)
        if first is None:
            return None
        state = min((one for one in self.together(first) if not one.done), key=lambda one: len(one.taken))
        return Turn(state, self._role(state))

    @property
    def pieces_left(self) -> bool:
        return any(state.waiting for state in self.states)

    def together(self, index: int) -> list[StepState]:
        """Return the step at this index, with those after it that alternate with it."""
        end = index + 1
        while end < len(self.states) and self.states[end].step.alternate:
            end += 1
        return self.states[index:end]

    def _role(self, state: StepState) -> str | None:
        step, scenario = state.step, self.table.scenario
        if step.choose:
            return scenario.choices[step.choose].by
        if not state.left:
            return self.table.knowers_of(state.unvalued[0])[0]
        if step.reserve is True:
            return None
        return step.by[len(state.taken) % len(step.by)] if step.by else step.team

    def _state(self, step: SetupStep) -> StepState:
        if step.choose:
            return StepState(step, left=int(step.choose not in {**self.setup.choices, **self.setup.secrets}))
        if step.fill or not (step.team or step.kind):
            return StepState(step)
        taken, waiting, left = self._models(step, step.team) if step.team else self._pieces(step)
        self._claimed.update(piece.id for piece in (*taken, *waiting[:left]))
        unvalued = [piece for piece in taken if step.values and piece.value is None and self.table.knowers_of(piece)]
        return StepState(step, tuple(taken), tuple(waiting) if left else (), left, tuple(unvalued))

    def _models(self, step: SetupStep, role: str) -> tuple[list[Piece], list[Piece], int]:
        """Return the models that the step has taken, those that could go next, and how many of these must."""
        if not models_of(self.table, role):
            for tags in self.table.game.team.tags_for(self.table.game.team.models):
                self._add("model", id_prefix(role, self.table), role, tags)
        team = [model for model in models_of(self.table, role) if step.only.matches(model, self.table)]
        free = [model for model in team if model.id not in self._claimed]
        waiting = [model for model in free if model.waits]
        if step.reserve is True:
            waiting.sort(key=lambda model: (GONK not in model.tags, LEADER in model.tags))
            waiting.sort(key=lambda model: reluctance_to_hold_back(model, self.table))
        if step.count is None:
            return [model for model in free if not model.waits], waiting, len(waiting)
        wanted = share_of(step.count, len(team))
        taken = [model for model in free if (model.reserve if step.reserve is True else model.at)][:wanted]
        return taken, waiting, min(wanted - len(taken), len(waiting))

    def _pieces(self, step: SetupStep) -> tuple[list[Piece], list[Piece], int]:
        """Return the same as `_models`, for a step of new pieces. Any that the table lacks are added to it."""
        table, most, kind = self.table, 1 if step.count is None else int(step.count), step.kind[0]
        free = [p for p in table.pieces.values() if p.id not in self._claimed and step.side in (None, p.side)]
        of_sort = [p for p in free if (p.id in table.groups[step.group] if step.group else p.kind in step.kind)]
        down = [piece for piece in of_sort if not piece.waits]
        if step.on_top_of or step.inside:
            down.sort(key=lambda piece: not (piece.on_top_of if step.on_top_of else piece.inside))
        elif any(one.inside and one.kind == step.kind for one in table.scenario.setup):
            down.sort(key=lambda piece: bool(piece.inside))
        least = most if step.at_least is None else step.at_least
        if step.at_least is not None:
            # What a later step stands on something is not one of this step's spare pieces.
            later = [one.on_top_of for one in table.scenario.setup if one.on_top_of and one.kind == step.kind]
            own = [p for p in down if not any(host.matches(b, table) for host in later for b in table.beneath(p))]
            down = down if step.on_top_of or len(own) < least else own
        taken = down[: min(most, self._theirs[kind]) if step.by else most]
        if step.by:
            self._theirs[kind] -= len(taken)
        waiting = [piece for piece in free if piece.waits and piece.kind in step.kind][: most - len(taken)]
        tag, prefix = step.group and table.scenario.groups[step.group].tag, table.game.kinds[kind].prefix
        lacking = least - len(taken) - len(waiting)
        waiting += [self._add(kind, prefix, step.side, (tag,) if tag else ()) for _ in range(lacking)]
        if step.group:
            members = frozenset(piece.id for piece in waiting) | table.groups[step.group]
            self.table = self.table.with_group(step.group, members)
        return taken, waiting, len(waiting)

    def _add(self, kind: str, prefix: str, side: str | None, tags: tuple[str, ...]) -> Piece:
        usual = self.table.game.usual_piece(kind, self.table.measures)
        piece = replace(usual, id=free_id(prefix, self.table.pieces), side=side, tags=tags)
        self.table = self.table.with_pieces([piece])
        return piece

    def out_of_turn(self) -> Iterator[Finding]:
        """Find the pieces that a player has placed before their turn.

        Where the table is set up in turn that is an error. One that is built from a sheet may go down in any order.
        """
        rule = (error_rule if self.setup.players_place else warning_rule)(OUT_OF_TURN)
        placing = [(n, one) for n, one in enumerate(self.states) if one.step.by or one.step.team]
        first = next((n for n, one in placing if one.left and one.step.reserve is not True), None)
        if first is None:
            return
        due, kept = self.together(first), self.setup.options.get("keep") or ()
        later = [one for n, one in placing if n >= first + len(due)]
        if early := [piece.id for one in later for piece in one.taken if piece.at and piece.id not in kept]:
            state = due[0]
            if team := state.step.team:
                before = agreeing(f"the {team}", "has deployed")
            else:
                nouns, down = plural(state.step.kind[0].replace("-", " ")), len(state.taken)
                before = f"the {nouns} are down ({down} of {down + state.left} so far)"
            text = f"{listed(early)} {'is' if len(early) == 1 else 'are'} out of turn, on the table before {before}."
            yield Finding(rule, tuple(early), text, advice="`battlespace next` says whose turn it is.")
