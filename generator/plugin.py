"""What the API, the commands and the editor ask of a game, and the answers of one that needs no code of its own."""

from collections.abc import Collection
from dataclasses import replace
from typing import Protocol, TypeVar

from ..constraints.checking.checker import Verdict, check_setup
from ..constraints.errors import BadOption, Refusal
from ..constraints.model.scenario import Scenario
from ..constraints.model.setup import Setup, SetupT
from ..constraints.turns.next_step import NextStep, next_of
from ..constraints.turns.progress import Progress
from ..constraints.views import PUBLIC, known_to
from ..output.terminal.verdict import play_text, summary_lines
from ..scenarios.options import Options, TeamOptions
from .request.table_request import Request, make_request
from .turns.take import Move, Placed, in_turn, take_back, without_step

ScenarioT_contra = TypeVar("ScenarioT_contra", bound=Scenario, contravariant=True)
OptionsT = TypeVar("OptionsT", bound=Options)
VerdictT = TypeVar("VerdictT", bound=Verdict)

_BRIEF_PATIENCE = 0.2  # of the work that `generate` spends before it gives up


class GamePlugin(Protocol[ScenarioT_contra, OptionsT, SetupT, VerdictT]):
    """One game's search, checker and reports. Methods import what is heavy in their bodies, so `check` stays quick."""

    options: type[OptionsT]

    def generate(self, scenario: ScenarioT_contra, seed: int, options: OptionsT) -> SetupT:
        """Make a legal table, or raise a `Refusal`."""
        ...

    def check(
        self, setup: SetupT, tolerance: float | None = None, partial: bool = False, moves: bool = True
    ) -> VerdictT:
        """Find every violation. On a `partial` table, missing pieces are no fault. Without `moves` it is quicker."""
        ...

    def fix(self, setup: SetupT, keep: Collection[str], tolerance: float | None) -> SetupT:
        """Move pieces, other than those to `keep`, until the table is legal. What cannot be mended is left."""
        from .mending.mend import mend_whole_table

        return mend_whole_table(setup, keep, tolerance)

    def summary(self, setup: SetupT, verdict: VerdictT) -> list[str]:
        """Describe a new table for the terminal, with no secret."""
        ...

    def report(self, verdict: VerdictT) -> str:
        """Say how the table plays, with no secret."""
        ...

    def generate_briefly(self, scenario: ScenarioT_contra, seed: int, options: OptionsT) -> SetupT:
        """Generate for a trial, where a refusal should come soon and needs no advice."""
        return self.generate(scenario, seed, options)

    def generate_for_players(self, scenario: ScenarioT_contra, seed: int, options: OptionsT) -> SetupT:
        """Make a table with only what no player places or chooses, and room for all that they will."""
        from .turns.play import leave_to_players

        return leave_to_players(lambda own_seed: self.generate(scenario, own_seed, options), seed)

    def in_turn(self, setup: SetupT) -> SetupT:
        """Return any setup as one that its players set up in turn, from where it stands."""
        return in_turn(setup)

    def is_under_way(self, setup: SetupT) -> bool:
        """Whether its players set it up in turn, and have pieces left to place."""
        return setup.players_place and Progress(setup).pieces_left

    def next_step(self, setup: SetupT, viewer: str, piece_id: str | None = None) -> NextStep:
        """Say what is due, with nothing that the viewer may not know. The region is for the piece named, if any."""
        return next_of(Progress(self.in_turn(setup)), piece_id)

    def take_step(self, setup: SetupT, move: Move, due: NextStep) -> Placed[SetupT]:
        """Take the step that is due, or play it. Raises IllegalStep for one that breaks a rule."""
        from .turns.place import take_step

        return take_step(setup, move, due)

    def without_step(self, setup: SetupT, verb: str, words: str) -> tuple[SetupT, str]:
        """Undo one line of `steps_taken`, and name what is undone, with no secret."""
        return without_step(setup, verb, words)

    def place(self, setup: SetupT, move: Move) -> Placed[SetupT]:
        """Take a step, or all that are left, or take one back. Raises IllegalStep."""
        setup, move = self.in_turn(setup), replace(move, seed=move.dice_seed(setup))
        if move.undo:
            return take_back(setup, self.without_step)
        move.require_turn(setup, due := self.next_step(setup, PUBLIC, move.piece))
        steps = [self.take_step(setup, move, due)]
        while move.all and move.is_for(due := self.next_step(steps[-1].setup, PUBLIC)):
            steps.append(self.take_step(steps[-1].setup, replace(move, piece=None), due))
        lines, warnings = [step.text for step in steps], [text for step in steps for text in step.warnings]
        return Placed(steps[-1].setup, "\n".join(dict.fromkeys(lines)), tuple(dict.fromkeys(warnings)))

    def known_to(self, setup: SetupT, viewer: str) -> SetupT:
        """Return the setup less all that the viewer may not know."""
        return known_to(setup, viewer)


class OpenTable(GamePlugin[Scenario, TeamOptions, Setup, Verdict]):
    def __init__(self, options: type[TeamOptions]) -> None:
        self.options = options

    def request(self, scenario: Scenario, seed: int, options: TeamOptions) -> Request:
        """Settle every option for the search."""
        request = replace(make_request(scenario, seed, options), eb=options.budget)
        if not options.teams:
            return request
        from .request.choices import line_up

        lineup = line_up(options.teams, request)
        if options.models is not None or any(piece.kind == "model" for piece in request.kept):
            raise BadOption("teams", "the team files list the models, so leave out --models, and keep no model.")
        return replace(
            request,
            lineup=lineup,
            models={role: len(team.models) for role, team in lineup.teams.items()},
            options=request.recorded(models=None, teams=lineup.recorded),
        )

    def generate(self, scenario: Scenario, seed: int, options: TeamOptions) -> Setup:
        from .mending.make_room import generate_making_room, offer_to_make_room
        from .search.search import generate_with_advice

        if options.make_room:
            return generate_making_room(self.request(scenario, seed, options))
        try:
            return generate_with_advice(lambda changes: self.request(scenario, seed, options.changed(changes)))
        except Refusal as refusal:
            if options.source:
                offer_to_make_room(refusal, self.request(scenario, seed, options))
            raise

    def generate_briefly(self, scenario: Scenario, seed: int, options: TeamOptions) -> Setup:
        from .search.search import generate_setup

        return generate_setup(self.request(scenario, seed, options), _BRIEF_PATIENCE)

    def check(self, setup: Setup, tolerance: float | None = None, partial: bool = False, moves: bool = True) -> Verdict:
        return check_setup(setup, tolerance, partial, moves)

    def summary(self, setup: Setup, verdict: Verdict) -> list[str]:
        return summary_lines(setup, verdict)

    def report(self, verdict: Verdict) -> str:
        return play_text(verdict)
