"""From the data of a setup file to a `Setup`: the steps that all games share."""

from collections.abc import Collection, Mapping
from typing import Any

from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Secret, Street, all_measures
from ...constraints.model.teams import Team
from ...constraints.schema import Names
from ...geometry.shapes import Poses
from ...geometry.zones import Board
from ..catalogue import load_game
from ..formats.document import Document, Model, Problem
from ..scenario_checks import scenario_parts
from .option_defaults import read_unit
from .piece_schema import PieceSchema
from .schema import SetupSchema
from .tape_to_pose import with_figures


def validate_setup(document: Document, scenario: Scenario, model: type[Model], **more: Collection[str]) -> Model:
    """Validate a setup file's data. `more` are further sorts of name, each with those that exist."""
    game = load_game(scenario.game)
    known = {
        "role": scenario.roles,
        "piece kind": game.kind_words(),
        "measure": [*game.measures, *scenario.measures],
        "skill": game.skills,
        "stage": scenario.stages,
        "secret": [name for name, choice in scenario.choices.items() if choice.secret],
        "group tag": [group.tag for _, part in scenario_parts(scenario) for group in part.groups.values() if group.tag],
        "back": [fitting.name for kind in game.kinds.values() for fitting in kind.fittings if fitting.at == "back"],
    }
    typed = document.validated(model, Names(read_unit(document, game), {**known, **more}))
    if isinstance(typed, SetupSchema):
        typed = typed.model_copy(update={"pieces": tuple(entry.spelt_out(game) for entry in typed.pieces)})
    if isinstance(typed, SetupSchema) and any(entry.tape for entry in typed.pieces):
        return typed.model_copy(update={"pieces": _untaped(document, scenario, typed)})
    return typed


def _untaped(document: Document, scenario: Scenario, typed: SetupSchema) -> tuple[PieceSchema, ...]:
    """Return the pieces, with `at` and `angle` in place of `tape`."""
    game, pieces, problems = load_game(scenario.game), list(typed.pieces), list[Problem]()
    board, measures = typed.board or scenario.board or game.board, all_measures(game, scenario, typed.measures)
    hosts: dict[str, PieceSchema] = {}
    for index, entry in sorted(enumerate(typed.pieces), key=lambda pair: _turn_to_be_set(pair[1])):
        try:
            tape = entry.tape
            if tape and tape.against and (host := hosts.get(tape.against.piece)) and host.at:
                figures = with_figures(
                    tape, entry.form(game, measures), Poses(host.form(game, measures), host.at, host.angle)
                )
                entry = entry.model_copy(update={"tape": figures})
            hosts[entry.id] = pieces[index] = entry.placed_by_tape(game, measures, board)
        except ValueError as error:
            problems.append((("pieces", index, "tape"), f"tape of {entry.id}: {error}."))
    if problems:
        raise document.refusal(*problems)
    return tuple(pieces)


def _turn_to_be_set(entry: PieceSchema) -> int:
    """Order the pieces: those with figures, those against a corner, and those on or in any of these."""
    against = entry.tape and entry.tape.against
    return (2 if against.corner in ("centre", "angle") else 1) if against else 0


def setup_fields(document: Document, scenario: Scenario, typed: SetupSchema) -> dict[str, Any]:
    """Return what the setups of all games hold, but for their pieces."""
    game = load_game(scenario.game)
    return dict(  # noqa: C408 - these are the arguments of Setup
        game=game,
        scenario=scenario,
        board=Board(*(typed.board or scenario.board or game.board)),
        units=read_unit(document, game),
        measures=typed.measures,
        stage=typed.stage,
        control=typed.control,
        seed=typed.seed,
        options=typed.options,
        choices=typed.choices,
        secrets={
            name: Secret(secret.value, scenario.choices[name].knowers if secret.known_to is None else secret.known_to)
            for name, secret in typed.secrets.items()
            if secret.value is not None
        },
        title=typed.title,
        zones_only=typed.zones_only,
        players_place=typed.players_place,
        steps_taken=typed.steps_taken,
        eb=typed.eb,
        teams={role: Team(team.name, team.street_cred, rewards=team.rewards) for role, team in typed.teams.items()},
        roll_off=typed.roll_off,
        notes=typed.notes,
        changes=typed.changes,
        streets=tuple(Street(street.start, street.end, street.width) for street in typed.streets),
        lines={entry.id: line for n, entry in enumerate(typed.pieces) if (line := document.line(("pieces", n)))},
    )


def piece_fields(entry: PieceSchema, game: Game, measures: Mapping[str, float]) -> dict[str, Any]:
    """Return the arguments of its `Piece`, with those of any keys that a game adds."""
    plain = {key: value for key, value in vars(entry).items() if key not in ("diameter", "size", "outline", "tape")}
    plain["skills"] = tuple(entry.skills.items())
    plain |= {"height": entry.full_height(game, measures), "height_left_out": entry.height is None}
    return {**plain, "traits": game.kinds[entry.kind].traits, "form": entry.form(game, measures)}
