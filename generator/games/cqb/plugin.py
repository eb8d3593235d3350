"""Modern CQB: a raid on a building, played on squares."""

from collections.abc import Collection

from ....constraints.games.cqb.checker import RaidVerdict, check_raid
from ....constraints.games.cqb.order import due_step, in_turn
from ....constraints.games.cqb.raid import Raid
from ....constraints.games.cqb.scenario import RaidScenario
from ....constraints.games.cqb.secrets import known_to
from ....constraints.games.cqb.views import next_in_raid
from ....constraints.turns.next_step import NextStep
from ....output.games.cqb.wording import report_text, summary_lines
from ....scenarios.games.options import RaidOptions
from ...plugin import GamePlugin
from ...turns.take import Move, Placed


class ModernCqb(GamePlugin[RaidScenario, RaidOptions, Raid, RaidVerdict]):
    options = RaidOptions

    def generate(self, scenario: RaidScenario, seed: int, options: RaidOptions) -> Raid:
        from .search import generate_raid

        return generate_raid(scenario, seed, options)

    def generate_for_players(self, scenario: RaidScenario, seed: int, options: RaidOptions) -> Raid:
        return self.generate(scenario, seed, options)  # which leaves the players their part, as the options ask

    def in_turn(self, setup: Raid) -> Raid:
        return in_turn(setup)

    def is_under_way(self, setup: Raid) -> bool:
        return due_step(setup) is not None

    def next_step(self, setup: Raid, viewer: str, piece_id: str | None = None) -> NextStep:
        return next_in_raid(self.in_turn(setup), viewer, piece_id)

    def take_step(self, setup: Raid, move: Move, due: NextStep) -> Placed[Raid]:
        from .place import place_in_raid

        return place_in_raid(setup, move)

    def without_step(self, setup: Raid, verb: str, words: str) -> tuple[Raid, str]:
        from .place import without_raid_step

        return without_raid_step(setup, verb, words), "the last step"

    def check(
        self, setup: Raid, tolerance: float | None = None, partial: bool = False, moves: bool = True
    ) -> RaidVerdict:
        return check_raid(setup, tolerance, partial)

    def fix(self, setup: Raid, keep: Collection[str], tolerance: float | None) -> Raid:
        from .move_piece import mend_raid

        return mend_raid(setup, keep)

    def summary(self, setup: Raid, verdict: RaidVerdict) -> list[str]:
        return summary_lines(setup, verdict)

    def report(self, verdict: RaidVerdict) -> str:
        return report_text(verdict)

    def known_to(self, setup: Raid, viewer: str) -> Raid:
        return known_to(setup, viewer)
