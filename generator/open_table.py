"""The plugin of a game that is played on an open table, and needs no code of its own."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from ..constraints.checking.checker import Verdict, check_setup
from ..constraints.errors import Refusal
from ..constraints.model.pieces import Piece
from ..constraints.model.scenario import Scenario
from ..constraints.model.setup import Setup
from ..output.terminal.summary import play_text, summary_lines
from ..scenarios.options import TableOptions
from .plugin import GamePlugin
from .request.table_request import Request, make_request

TableOptionsT = TypeVar("TableOptionsT", bound=TableOptions)

_BRIEF_PATIENCE = 0.2  # of the work that `generate` spends before it gives up


class OpenTable(GamePlugin[Scenario, TableOptionsT, Setup, Verdict]):
    def __init__(self, options: type[TableOptionsT]) -> None:
        self.options = options

    def request(self, scenario: Scenario, seed: int, options: TableOptionsT) -> Request:
        """Settle every option for the search."""
        return make_request(scenario, seed, options)

    def generate(self, scenario: Scenario, seed: int, options: TableOptionsT) -> Setup:
        from .mending.make_room import generate_making_room, offer_to_make_room
        from .search.search import generate_table

        if options.make_room:
            return generate_making_room(self.request(scenario, seed, options))
        try:
            return generate_table(lambda changes: self.request(scenario, seed, options.changed(changes)))
        except Refusal as refusal:
            if options.source:
                offer_to_make_room(refusal, self.request(scenario, seed, options))
            raise

    def generate_briefly(self, scenario: Scenario, seed: int, options: TableOptionsT) -> Setup:
        from .search.search import generate_setup

        return generate_setup(self.request(scenario, seed, options), _BRIEF_PATIENCE)

    def check(self, setup: Setup, tolerance: float | None = None, partial: bool = False) -> Verdict:
        return check_setup(setup, tolerance, partial)

    def check_quickly(self, setup: Setup) -> Verdict:
        return check_setup(setup, with_moves=False)

    def fix(self, setup: Setup, keep: Collection[str], tolerance: float | None) -> Setup:
        from .mending.mend import mend_table

        return mend_table(setup, keep, tolerance)

    def summary(self, setup: Setup, verdict: Verdict) -> list[str]:
        return summary_lines(setup, verdict)

    def report(self, verdict: Verdict) -> str:
        return play_text(verdict)

    def addable_pieces(self, setup: Setup) -> Sequence[Piece]:
        from .editor.addable_pieces import addable_pieces

        return addable_pieces(setup)
