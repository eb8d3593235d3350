"""The setup file of a classic table: a model may have a profile, gear and a group, and a side the terms of a force."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup
from ....constraints.games.classic.figures import SUB_LEADER, FigurePiece, has
from ....constraints.games.classic.forces import Force, gear_words
from ....constraints.limits import MOST_PIECES
from ....constraints.model.game import Game
from ....constraints.model.pieces import LEADER, Piece
from ....constraints.model.setup import all_measures
from ....constraints.schema import Role, Text
from ....geometry.shapes import Form
from ...catalogue import load_game
from ...formats.document import Document, Problem
from ...game_files import GameFiles
from ...scenario_checks import try_on_empty_table
from ...setups.build import link_problems, piece_fields, piece_problems, setup_fields, validate_setup
from ...setups.schema import PieceSchema, SetupSchema, shared_data
from .force_file import Gear, ProfileName, TermsSchema, counted_gear, load_tables, read_figure, terms_data


class _PieceSchema(PieceSchema):
    profile: ProfileName | None = None
    gear: Gear = ()
    group: Text | None = None


class ClassicSetupSchema(SetupSchema):
    forces: dict[Role, TermsSchema] = Field(default_factory=dict)
    pieces: tuple[_PieceSchema, ...] = Field(max_length=MOST_PIECES)  # pyright: ignore[reportIncompatibleVariableOverride]


def _problems(typed: ClassicSetupSchema) -> Iterator[Problem]:
    for key in ("control", "eb", "teams"):
        if getattr(typed, key):
            yield (key,), f"{key} has no meaning in classic Combat Zone. Take it out; a budget goes under forces."
    for index, entry in enumerate(typed.pieces):
        for key in ("profile", "gear", "group"):
            if entry.kind != "model" and getattr(entry, key):
                yield ("pieces", index, key), f"{entry.id} is no model, so it cannot have {key}. Take that out."


def _piece(entry: _PieceSchema, game: Game, measures: Mapping[str, float], terms: Force) -> Piece:
    fields = {
        key: v for key, v in piece_fields(entry, game, measures).items() if key not in ("profile", "gear", "group")
    }
    if entry.kind != "model":
        return Piece(**fields)
    gear = tuple(carried for text in entry.gear for carried in counted_gear(text))
    profile = read_figure(entry.profile, (), terms).profile if entry.profile else None
    # A rank that is typed as a tag must still be paid for.
    ranks = [tag for tag in (LEADER, SUB_LEADER) if tag in entry.tags and not any(item.is_a(tag) for item in gear)]
    gear = (*(load_tables()[rank] for rank in ranks if profile or rank == SUB_LEADER), *gear)
    fields["tags"] = tuple(tag for tag in entry.tags if tag != SUB_LEADER)
    model = with_leader_tag(
        FigurePiece(**fields, profile=profile, gear=tuple(map(terms.corrected, gear)), group=entry.group)
    )
    return model if entry.diameter or entry.size or entry.outline else replace(model, form=base_of(model, measures))


def with_leader_tag(model: FigurePiece) -> FigurePiece:
    """Tag a Leader as one, since the map and a scenario's steps know it by that."""
    return replace(model, tags=(*model.tags, LEADER)) if has(model, LEADER) and LEADER not in model.tags else model


def base_of(model: FigurePiece, measures: Mapping[str, float]) -> Form:
    """Return the usual base of a figure, which is larger for a machine or a vehicle."""
    large = model.profile and model.profile.kind in ("machine", "vehicle")
    return Form(diameter=measures["large-base" if large else "base"])


class ClassicFiles(GameFiles[ClassicScenario, ClassicSetup]):
    scenario_schema, setup_schema = ClassicScenario, ClassicSetupSchema

    def scenario_problems(self, scenario: ClassicScenario, game: Game) -> Iterable[Problem]:
        return try_on_empty_table(scenario, game)

    def read_setup(self, document: Document, scenario: ClassicScenario) -> ClassicSetup:
        typed, game = validate_setup(document, scenario, ClassicSetupSchema), load_game(scenario.game)
        measures = all_measures(game, scenario, typed.measures)
        if problems := [*piece_problems(typed, game, measures), *link_problems(typed, scenario), *_problems(typed)]:
            raise document.refusal(*problems)
        forces, plain = {side: terms.force() for side, terms in typed.forces.items()}, Force(load_tables())
        return ClassicSetup(
            pieces=tuple(_piece(entry, game, measures, forces.get(entry.side or "", plain)) for entry in typed.pieces),
            forces=forces,
            **setup_fields(document, scenario, typed),
        )

    def setup_data(self, setup: ClassicSetup) -> dict[str, Any]:
        data = shared_data(setup)
        for piece, keys in zip(setup.pieces, data["pieces"], strict=True):
            if isinstance(piece, FigurePiece):
                own = {
                    "group": piece.group,
                    "profile": piece.profile and piece.profile.name,
                    "gear": gear_words(piece.gear),
                }
                keys |= {key: value for key, value in own.items() if value}
        forces = {"forces": {side: terms_data(force) for side, force in setup.forces.items()}} if setup.forces else {}
        keys = list(data)
        return {key: data[key] for key in keys[: keys.index("pieces")]} | forces | data

    def heading(self, setup: ClassicSetup) -> list[str]:
        lines = ["The sizes of bases and terrain are assumed. Hold your own to a tape."] if setup.measures else []
        return lines + (
            ["The players deploy their own figures. The places given here show that there is room."]
            if setup.zones_only
            else []
        )
