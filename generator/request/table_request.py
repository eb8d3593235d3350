"""What a user asks `generate` for: every option validated, every default filled in, and the pieces to keep."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import randbelow
from typing import Any

import numpy as np

from ...constraints.errors import BadOption, unknown
from ...constraints.limits import MOST_EB, MOST_MODELS
from ...constraints.model.game import ASSUMED_KIT, Game
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup, Street, all_measures
from ...constraints.model.teams import Team
from ...constraints.schema import fitting_board
from ...constraints.words import keyword, listed, the_role
from ...geometry.lengths import in_unit, parse_board, parse_size, split_pair
from ...geometry.tape import TAPES
from ...geometry.zones import Board
from ...scenarios.catalogue import DEFAULT_GAME, built_in, load_game
from ...scenarios.kit_file import Kit, find_kit, kit_data
from ...scenarios.options import TableOptions, TeamSource, TeamSources, option, whole
from ...scenarios.scenario_file import RANDOM, built_in_scenario, find_scenario

_MOST_WATER = 0.08  # of the table


def kept_pieces(
    source: Setup, selectors: Sequence[str], scenario: Scenario, measures: Mapping[str, float]
) -> tuple[Piece, ...]:
    """Pick the pieces that a word names, less those with a minus before it, and whatever holds them up."""
    table = source.table()
    pieces, spared = _select_pieces(source, selectors, ["terrain"])
    pieces = [piece for piece in pieces if spared.isdisjoint(p.id for p in (piece, *table.beneath(piece)))]
    kept = {piece.id for piece in pieces} | {piece.carried_by for piece in pieces}
    kept |= {below.id for piece in source.pieces if piece.id in kept for below in table.beneath(piece)}
    # What waits off the table belongs to the scenario that it was set aside for.
    pieces = [piece for piece in source.pieces if piece.id in kept and (piece.at or scenario.id == source.scenario.id)]
    return tuple(_fit_to_scenario(piece, scenario, source, measures) for piece in pieces)


def kept_ids(source: Setup, selectors: Sequence[str]) -> frozenset[str]:
    """Pick the pieces that `fix` may not move. Words with a minus, if they stand alone, mean all but those."""
    pieces, spared = _select_pieces(source, selectors, [piece.id for piece in source.pieces] if any(selectors) else [])
    return frozenset(piece.id for piece in pieces) - spared


def _select_pieces(source: Setup, selectors: Sequence[str], usual: Sequence[str]) -> tuple[list[Piece], set[str]]:
    """Return the pieces that are wanted, and the ids of those that are not."""
    ids = {piece.id for piece in source.pieces}
    # An id is taken whole, even one that holds a comma or starts with a minus.
    parts = [part for text in map(str, selectors) for part in ([text] if text in ids else text.split(","))]
    words = [part.strip() for part in parts if part.strip()]
    unwanted = [word for word in words if word.startswith("-") and word not in ids]
    wanted = [word for word in words if word not in unwanted] or usual
    spared = {piece.id for word in unwanted for piece in _find_named(word[1:], source)}
    return [piece for word in wanted for piece in _find_named(word, source)], spared


def _find_named(word: str, source: Setup) -> list[Piece]:
    """Find pieces by id, or else by kind, trait, side or tag, singular or plural."""
    spellings = {keyword(word), keyword(word).removesuffix("s")}
    pieces = [p for p in source.pieces if p.id == word] or [p for p in source.pieces if spellings & _words(p)]
    if not pieces and "terrain" not in spellings:
        known = [*sorted({word for piece in source.pieces for word in _words(piece)}), *(p.id for p in source.pieces)]
        raise BadOption("keep", f"that table has {unknown('piece, kind, side or tag', word, known)}")
    return pieces


def _words(piece: Piece) -> set[str]:
    return {piece.kind, *piece.traits, *piece.tags, *([piece.side] if piece.side else [])}


def _fit_to_scenario(piece: Piece, scenario: Scenario, source: Setup, measures: Mapping[str, float]) -> Piece:
    if piece.side and piece.side not in scenario.roles:
        if piece.kind == "model":
            role = the_role(piece.side)
            raise BadOption("keep", f"{piece.id} plays for {role}, and {scenario.name} has no such role.")
        piece = replace(piece, side=None)
    piece = replace(piece, height_left_out=False)
    # A file records the thickness of walls once, for all of them.
    wall = source.game.kinds[piece.kind].wall
    return replace(piece, form=replace(piece.form, wall=measures[wall])) if wall else piece


@dataclass(frozen=True)
class Lineup:
    """The teams and their roles. `recorded` is as a setup file's options keep them: in order, or by role."""

    teams: Mapping[str, Team] = field(default_factory=dict)
    rolls: tuple[str, ...] = ()
    recorded: list[Any] | dict[str, Any] = field(default_factory=list)


def by_roles(sources: TeamSources, scenario: Scenario) -> dict[str, TeamSource]:
    """Give each role one of the sources: as named, or else in the order given."""
    if isinstance(sources, str) or len(sources) != len(scenario.roles):
        raise BadOption("teams", f"{scenario.name} needs {len(scenario.roles)} teams, for {listed(scenario.roles)}.")
    if not isinstance(sources, Mapping):
        return dict(zip(scenario.roles, sources, strict=True))
    given = {keyword(role): source for role, source in sources.items()}
    if strays := [role for role in given if role not in scenario.roles]:
        raise BadOption("teams", f"{scenario.name} has {unknown('role', strays[0], scenario.roles)}")
    if len(given) != len(sources):
        raise BadOption("teams", "a role is given twice. Name each once.")
    return {role: given[role] for role in scenario.roles}


def read_board(
    typed: str | Sequence[float | str] | None, game: Game, scenario: Scenario, source: Setup | None
) -> Board:
    """Read the option `board`. Without it, the board is the source's, the scenario's or the game's."""
    if typed is None:
        return source.board if source else Board(*(scenario.board or game.board))
    with option("board"):
        long, short = parse_board(typed, game.units)
        if source and not np.allclose(sorted((source.board.width, source.board.height)), (short, long), atol=0.001):
            raise ValueError("kept pieces stay on their own board. Leave this option out")
        return source.board if source else scenario.laid_out(fitting_board((long, short), game.units), game)


def team_sizes(
    typed: str | int | Sequence[int] | None, game: Game, scenario: Scenario, source: Setup | None
) -> dict[str, int]:
    """Read the option `models`, as a size for each role."""
    roles = scenario.roles
    if typed is None:
        before = [piece.side for piece in source.pieces if piece.kind == "model"] if source else []
        return {role: before.count(role) or game.team.models for role in roles}
    return dict(zip(roles, parse_team_sizes(typed, roles, MOST_MODELS), strict=True))


def parse_team_sizes(typed: str | int | Sequence[int], roles: Sequence[str], most: int) -> list[int]:
    """Read a size for each role. One number serves all."""
    sizes = typed.split(",") if isinstance(typed, str) else list(typed) if isinstance(typed, Sequence) else [typed]
    if len(sizes) not in (1, len(roles)):
        raise BadOption("models", f"give one size for every team, or {len(roles)} sizes: for {listed(roles)}.")
    return [whole("models", size, 1, most) for size in sizes] * (len(roles) // len(sizes))


def read_measures(typed: Mapping[str, float | str], game: Game, scenario: Scenario) -> dict[str, float]:
    """Read `--set`. A kind's name sets both of its sides at once: `container=6x2.5`."""
    measures, known = {}, [*game.measures, *scenario.measures]
    sized = {name: kind.size for name, kind in game.kinds.items() if kind.size and len(set(kind.size)) == 2}
    for name, value in typed.items():
        with option("measures", name):
            if (word := keyword(name)) in known:
                measures[word] = parse_size(value, game.units)
            elif word in sized and isinstance(sides := split_pair(str(value)), list):
                measures |= {key: parse_size(side, game.units) for key, side in zip(sized[word], sides, strict=True)}
            else:
                raise ValueError(unknown("measure", name, [*known, *sized]))
    return measures


@dataclass(frozen=True)
class Request:
    """All that the search for an open table is asked to do.

    `given` has the options as the user gave them, and `options` as a setup file records them. `kept` are the pieces
    that are taken over from another table.
    """

    game: Game
    scenario: Scenario
    seed: int
    board: Board
    units: str
    models: Mapping[str, int]
    measures: Mapping[str, float]
    pinned: Mapping[str, str]
    kit: Kit
    given: TableOptions
    kept: tuple[Piece, ...]
    keeps_all_terrain: bool
    streets: tuple[Street, ...]
    options: Mapping[str, Any]
    lineup: Lineup = field(default_factory=Lineup, kw_only=True)
    eb: int | None = field(default=None, kw_only=True)

    @property
    def leaves_secrets_blank(self) -> bool:
        return self.given.secrets == "blank"

    def recorded(self, **settled: Any) -> dict[str, Any]:
        """Return `options` with these values in place of their own. An empty one is left out."""
        return self.given.recorded(**{**dict.fromkeys(dict(self.given)), **self.options, **settled})

    def blank_setup(self) -> Setup:
        """Return all that the table's file will hold but for what the search decides."""
        return Setup(
            self.game,
            self.scenario,
            self.board,
            (),
            self.units,
            self.measures,
            control=self.scenario.control,
            seed=self.seed,
            options=self.options,
            zones_only=self.given.zones_only,
            teams={role: replace(team, models=()) for role, team in self.lineup.teams.items()},
            eb=self.eb,
            roll_off=self.lineup.rolls,
        )

    def dice(self, *purpose: object) -> "np.random.Generator":
        return dice(self.seed, self.scenario.id, *purpose)


def dice(seed: int, *purpose: object) -> "np.random.Generator":
    """Make the dice for one purpose. Each has its own, so that pinning a secret moves no piece."""
    return np.random.default_rng([seed, zlib.crc32(repr(purpose).encode())])


def new_seed() -> int:
    """Pick a seed from too many to try them all, since it gives away the secrets."""
    return randbelow(10**9)


def make_request(scenario: Scenario, seed: int, given: TableOptions) -> Request:
    """Settle the options against the scenario: validate each, and fill in the defaults."""
    game = load_game(scenario.game)
    source: Setup | None = given.source
    overrides = read_measures(given.measures or {}, game, scenario)
    in_use = all_measures(game, scenario, {**(source.measures if source else {}), **overrides})
    tape = TAPES[units := given.units or (source.units if source else game.units)]
    in_use = {name: tape.round_size(length) for name, length in in_use.items()}
    _check_walls(game, in_use, "measures")
    own = None if given.kit is None else find_kit(given.kit, game, in_use, fixed=overrides)
    if source and not own and (remembered := _chosen_kit(source)):
        own = find_kit(remembered, game, in_use, fixed=in_use)
    _check_walls(game, in_use := {**in_use, **(own.measures if own else {})}, "kit")
    if fault := game.find_band_fault(in_use, given.units):
        raise BadOption("kit" if own and own.measures and not overrides else "measures", f"{fault}.")
    size = read_board(given.board, game, scenario, source)
    if own and own.board and given.board is None and not source:
        size = scenario.laid_out(own.board, game)
    size = size if source else Board(tape.round_size(size.width), tape.round_size(size.height))
    stated = {*overrides, *(own.measures if own else ()), *(source.measures if source else ())}
    in_use |= {k: tape.round_size(v) for k, v in scenario.measures_for(size, game).items() if k not in stated}
    kept = kept_pieces(source, given.keep or ["terrain"], scenario, in_use) if source else ()
    keeps_all_terrain = bool(source and all(p.id in {k.id for k in kept} for p in source.pieces if p.is_a("terrain")))
    stock = own or find_kit(game.kit_for(size, scenario.kit), game, in_use)
    sizes = team_sizes(given.models, game, scenario, source)
    # Sizes that nobody gave are not recorded, which tells the sheet to work out no numbers from them.
    had_sizes = source and ("models" in source.options or set(sizes.values()) != {game.team.models})
    pinned = {keyword(name): str(value).strip() for name, value in (given.choices or {}).items()}
    for name, choice in scenario.choices.items():
        if given.secrets == "blank" and choice.secret and name in pinned:
            raise BadOption("choices", "this is a secret, which --secrets blank leaves to the player. Drop one.", name)
    options = given.recorded(
        board=[in_unit(size.width, game.units), in_unit(size.height, game.units)],
        models=list(sizes.values()) if given.models is not None or had_sizes else None,
        kit=stock.recorded,
        measures={name: in_unit(length, game.units) for name, length in overrides.items()},
        choices=pinned,
        secrets=given.secrets if given.secrets == "blank" else None,
        keep=[piece.id for piece in kept],
    )
    return Request(
        game=game,
        scenario=scenario,
        seed=seed,
        board=size,
        units=units,
        models=sizes,
        measures=in_use,
        pinned=pinned,
        kit=_as_owned(stock, game, size) if scenario.has_own_game else stock,
        given=given,
        kept=kept,
        keeps_all_terrain=keeps_all_terrain,
        streets=source.streets if source and any(piece.is_a("terrain") for piece in kept) else (),
        options=options,
    )


def _chosen_kit(source: Setup) -> str | Mapping[str, Any] | None:
    """Return the kit that a table's user chose: their own, or a built-in one that is not the scenario's default."""
    kit = source.options.get("kit")
    is_chosen = kit != source.game.kit_for(source.board, source.scenario.kit)
    return kit if isinstance(kit, Mapping) or (is_chosen and kit in list(built_in("kits"))) else None


def _as_owned(kit: Kit, game: Game, board: Board) -> Kit:
    """Make ready the kit for a user's own game.

    What the game file lists is the user's own, like a kit file: every sort is used, or named as left over. No plan
    asks for water, so one pond of each sort is always laid, as long as they leave most of the table dry.
    """
    ponds, room = [], _MOST_WATER * board.area
    for pond in dict.fromkeys(piece for piece in kit.pieces if piece.is_water and piece not in kit.always):
        if pond.form.area <= room and pond.form.extent.max() <= min(board.width, board.height) / 2:
            ponds.append(pond)
            room -= pond.form.area
    recorded = kit_data(kit, game.units) if kit.recorded == ASSUMED_KIT else kit.recorded
    return replace(kit, recorded=recorded, always=(*kit.always, *ponds))


def _check_walls(game: Game, measures: Mapping[str, float], cause: str) -> None:
    """Refuse the option `cause` if it leaves a corner's wall thicker than its legs are long."""
    with option(cause):
        for kind in (kind for kind in game.kinds.values() if kind.wall):
            kind.form(measures)


def chosen_scenario(name: str | Path | Scenario, seed: int, eb: int | str | None) -> Scenario:
    """Find the scenario that is named, or roll one for `random`."""
    if isinstance(name, Scenario):
        return name
    if isinstance(name, str) and keyword(name) == RANDOM:
        return roll_mission(seed, None if eb is None else whole("eb", eb, 1, MOST_EB))
    return find_scenario(name)


def roll_mission(seed: int, eb: int | None) -> Scenario:
    """Roll the mission die until it gives a scenario that the budget allows."""
    game, die = load_game(DEFAULT_GAME), dice(seed, "mission")
    while True:
        mission = game.mission_die[die.integers(len(game.mission_die))]
        if (eb or game.team.eb) >= mission.least_eb:
            return built_in_scenario(mission.scenario)
