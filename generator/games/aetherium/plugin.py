"""Aetherium: a server of squares, which programs enter during play."""

from collections.abc import Collection
from dataclasses import replace

from ....constraints.games.aetherium.checker import ServerVerdict, check_server
from ....constraints.games.aetherium.operation import Operation
from ....constraints.games.aetherium.server import Server, next_token, server_known_to, side_to_place
from ....constraints.turns.next_step import NextStep
from ....scenarios.games.options import ServerOptions
from ...plugin import GamePlugin
from ...turns.take import Move, Placed
from .turns import place_token, without_tokens


class Aetherium(GamePlugin[Operation, ServerOptions, Server, ServerVerdict]):
    options = ServerOptions

    def generate(self, scenario: Operation, seed: int, options: ServerOptions) -> Server:
        from .search import generate_server

        return generate_server(scenario, seed, options)

    def generate_for_players(self, scenario: Operation, seed: int, options: ServerOptions) -> Server:
        return without_tokens(self.generate(scenario, seed, options))

    def in_turn(self, setup: Server) -> Server:
        return replace(setup, players_place=True)

    def is_under_way(self, setup: Server) -> bool:
        return setup.players_place and side_to_place(setup) is not None

    def next_step(self, setup: Server, viewer: str, piece_id: str | None = None) -> NextStep:
        return next_token(setup)

    def take_step(self, setup: Server, move: Move, due: NextStep) -> Placed[Server]:
        return place_token(setup, move, due)

    def known_to(self, setup: Server, viewer: str) -> Server:
        return server_known_to(setup, viewer)

    def check(
        self, setup: Server, tolerance: float | None = None, partial: bool = False, moves: bool = True
    ) -> ServerVerdict:
        return check_server(setup, tolerance, partial)

    def fix(self, setup: Server, keep: Collection[str], tolerance: float | None) -> Server:
        from .mend import mend_server

        return mend_server(setup, keep, tolerance)

    def summary(self, setup: Server, verdict: ServerVerdict) -> list[str]:
        from ....output.games.aetherium.sheet import summary_lines

        return summary_lines(setup, verdict)

    def report(self, verdict: ServerVerdict) -> str:
        from ....output.games.aetherium.sheet import play_text

        return play_text(verdict)
