"""What one viewer may know of a setup. Renderers get only this, so they cannot leak a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .checking.checker import best_reading, binding_choices
from .errors import BadOption, unknown
from .model.briefing_spec import open_places
from .model.pieces import Piece
from .model.scenario import Scenario
from .model.setup import Setup, SetupT, Street, unusual_flags
from .model.table import Table
from .model.teams import Team
from .turns.next_step import NextStep, next_of, numbered_steps
from .turns.progress import Progress
from .turns.referee import open_readings
from .words import keyword

PUBLIC, REFEREE = "public", "referee"


@dataclass(frozen=True)
class View:
    """What a sheet may show. `table` has the choices that fit best, and no value that the viewer may not know."""

    viewer: str
    table: Table
    legal: bool
    seed: int | None
    notes: tuple[str, ...]
    choices: Mapping[str, int | str]  # open choices that are no place, such as a marker named aloud
    stage: str | None = None
    secrets: Mapping[str, int | str] = field(default_factory=dict)
    streets: tuple[Street, ...] = ()
    zones_only: bool = False  # the models have no `at`, since the players place them
    secrets_blank: bool = False  # the players make up the secrets and write them in
    teams: Mapping[str, Team] = field(default_factory=dict)
    eb: int | None = None
    roll_off: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # what makes the table again, with the seed
    steps: tuple[str, ...] = ()  # of the briefing, worded for this table
    due: NextStep | None = None  # where players are setting up in turn, and have not finished
    has_begun: bool = False  # whether the players have taken any of those steps
    offers: tuple[Table, ...] = ()  # the table under each way of making the choices of a place that are still open


def known_to(setup: SetupT, viewer: str) -> SetupT:
    """Return a setup less what one viewer may not know. The seed and the options go too, since they remake secrets."""
    if viewer == REFEREE or not setup.scenario.has_secrets:
        return setup
    table = setup.table()
    face_down = [hidden for hidden in table.scenario.face_down if viewer not in hidden.known_to]
    pinned = {} if setup.players_place else binding_choices(setup)  # which are open, and judge the table
    unseen = {piece.id for hidden in face_down for piece in table.select(hidden.pieces)}
    return replace(
        setup,
        pieces=tuple(replace(piece, value=None) if piece.id in unseen else piece for piece in setup.pieces),
        secrets={name: secret for name, secret in setup.secrets.items() if viewer in secret.known_to},
        seed=None,
        options={name: value for name, value in (("kit", setup.options.get("kit")), ("choices", pinned)) if value},
    )


def read_viewer(name: str, scenario: Scenario) -> str:
    """Read the name of a view: `public`, a role or `referee`."""
    if keyword(name) not in (viewers := (PUBLIC, *scenario.roles, *scenario.other_views, REFEREE)):
        raise BadOption("view", unknown("view", name, viewers))
    return keyword(name)


def project(setup: Setup, viewer: str = PUBLIC) -> View:
    """Make what a sheet shows, from what the viewer knows. Only whether the table is legal rests on the whole of it."""
    viewer = read_viewer(viewer, setup.scenario)
    known, (table, findings) = known_to(setup, viewer), best_reading(setup)
    progress, offers = Progress(setup, table), ()
    table = replace(table.with_pieces(known.pieces), stand_ins=_sides_of_unknown_size(setup))
    due = next_of(Progress(setup)) if setup.players_place and progress.turn else None
    if due:
        table = table.with_pieces(piece for piece in progress.table.pieces.values() if piece.id not in table.pieces)
        table, offers = _before_choosing(table, progress)
    spoken = [name for name, choice in table.scenario.choices.items() if not choice.is_place and not choice.secret]
    if setup.zones_only:
        models = [piece for piece in table.placed() if piece.kind == "model"]
        table = table.with_pieces(replace(model, at=None, on_top_of=(), inside=None) for model in models)
    return View(
        viewer=viewer,
        table=table,
        legal=not any(finding.rule.severity == "error" for finding in findings),
        seed=known.seed,
        choices={name: value for name, value in setup.choices.items() if name in spoken},
        secrets={name: secret.value for name, secret in known.secrets.items()},
        secrets_blank=setup.options.get("secrets") == "blank",
        steps=numbered_steps(progress, table),
        due=due,
        has_begun=bool(setup.steps_taken),
        offers=offers,
        flags=() if known.seed is None else unusual_flags(known),
        stage=setup.stage,
        notes=setup.notes,
        changes=setup.changes,
        streets=setup.streets,
        zones_only=setup.zones_only,
        teams=setup.teams,
        eb=setup.eb,
        roll_off=setup.roll_off,
    )


def _sides_of_unknown_size(setup: Setup) -> frozenset[str]:
    """Find the sides that have no models, or the game's usual number of plain ones because nobody gave a size."""
    is_assumed = "board" in setup.options and "models" not in setup.options  # only `generate` records a board

    def is_unknown(role: str) -> bool:
        team = [piece for piece in setup.pieces if piece.kind == "model" and piece.side == role]
        is_plain = all(type(model) is Piece and not model.name for model in team)  # no figures of a priced force
        return not team or (is_assumed and is_plain and len(team) == setup.game.team.models)

    return frozenset(role for role in setup.scenario.roles if role not in setup.teams and is_unknown(role))


def _before_choosing(table: Table, progress: Progress) -> tuple[Table, tuple[Table, ...]]:
    """Take out the choices that are yet to be made, with the rules that hang on them, and list what is on offer."""
    unmade = {state.step.choose for state in progress.states if not state.done} & table.choices.keys()
    if not unmade:
        return table, ()
    offers = tuple(replace(table, board=one.board, choices=one.choices) for one in open_readings(progress))
    table = replace(table, choices={name: way for name, way in table.choices.items() if name not in unmade})
    places = open_places(table)
    rules = tuple(rule for rule in table.scenario.rules if places.isdisjoint(rule.words_used()))
    return replace(table, scenario=table.scenario.model_copy(update={"rules": rules})), offers
