"""What one viewer may know of a setup. Renderers get only this, so they cannot leak a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from .checking.checker import best_reading
from .errors import BadInput, unknown
from .games.combat_zone.teams import Team
from .model.setup import Setup, Street
from .model.table import Table
from .words import keyword

PUBLIC, REFEREE = "public", "referee"


@dataclass(frozen=True)
class View:
    """`table` has the choices that fit best, and no value that the viewer may not know."""

    viewer: str
    table: Table
    legal: bool
    seed: int | None
    stage: str | None
    choices: Mapping[str, int | str]  # open choices that are no place, such as a marker named aloud
    secrets: Mapping[str, int | str]
    notes: tuple[str, ...]
    streets: tuple[Street, ...]
    zones_only: bool  # the models have no `at`, since the players place them
    secrets_blank: bool  # the players make up the secrets and write them in
    teams: Mapping[str, Team]
    eb: int | None
    roll_off: tuple[str, ...]


def project(setup: Setup, viewer: str = PUBLIC) -> View:
    """The seed remakes every secret, so only the referee sees it where the scenario has any."""
    viewers, viewer = (PUBLIC, *setup.scenario.roles, REFEREE), keyword(viewer)
    if viewer not in viewers:
        raise BadInput(unknown("view", viewer, viewers))
    table, findings = best_reading(setup)
    scenario = table.scenario
    unseen = [
        piece
        for hidden in scenario.face_down
        if viewer not in (REFEREE, *hidden.known_to)
        for piece in table.select(hidden.pieces)
    ]
    spoken = [name for name, choice in scenario.choices.items() if not choice.is_place and not choice.secret]
    known = {name: s.value for name, s in setup.secrets.items() if viewer in (REFEREE, *s.known_to)}
    if setup.zones_only:
        models = [piece for piece in table.placed() if piece.kind == "model"]
        table = table.with_pieces(replace(model, at=None, on_top_of=(), inside=None) for model in models)
    return View(
        viewer=viewer,
        table=table.with_pieces(replace(piece, value=None) for piece in unseen),
        legal=not any(finding.rule.severity == "error" for finding in findings),
        seed=setup.seed if viewer == REFEREE or not scenario.has_secrets else None,
        stage=setup.stage,
        choices={name: value for name, value in setup.choices.items() if name in spoken},
        secrets=known,
        notes=setup.notes,
        streets=setup.streets,
        zones_only=setup.zones_only,
        secrets_blank=setup.options.get("secrets") == "blank",
        teams=setup.teams,
        eb=setup.eb,
        roll_off=setup.roll_off,
    )
