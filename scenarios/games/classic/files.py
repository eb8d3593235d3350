"""The setup file of a classic table: a model may have a profile, gear and a group, and a side the terms of a force."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup
from ....constraints.games.classic.figures import SUB_LEADER, FigurePiece, has
from ....constraints.games.classic.forces import Force, gear_words
from ....constraints.limits import MOST_PIECES
from ....constraints.model.game import Game
from ....constraints.model.pieces import LEADER, Piece
from ....constraints.schema import Role, Text
from ....geometry.shapes import Form
from ...formats.document import Document, Problem
from ...formats.yaml import without_blanks
from ...setups.build import GameFiles, TypedSetup, piece_fields
from ...setups.schema import PieceSchema, SetupSchema, shared_data
from .force_file import Gear, ProfileName, TermsSchema, counted_gear, load_tables, read_figure, terms_data

_OWN_KEYS = ("profile", "gear", "group")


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
        for key in _OWN_KEYS:
            if entry.kind != "model" and getattr(entry, key):
                yield ("pieces", index, key), f"{entry.id} is no model, so it cannot have {key}. Take that out."


def _piece(entry: _PieceSchema, game: Game, measures: Mapping[str, float], terms: Force) -> Piece:
    fields = {key: value for key, value in piece_fields(entry, game, measures).items() if key not in _OWN_KEYS}
    if entry.kind != "model":
        return Piece(**fields)
    gear = tuple(carried for text in entry.gear for carried in counted_gear(text))
    profile = read_figure(entry.profile, (), terms).profile if entry.profile else None
    # A rank that is typed as a tag must still be paid for.
    ranks = [tag for tag in (LEADER, SUB_LEADER) if tag in entry.tags and not any(item.is_a(tag) for item in gear)]
    gear = (*(load_tables()[rank] for rank in ranks if profile or rank == SUB_LEADER), *gear)
    fields["tags"] = tuple(tag for tag in entry.tags if tag != SUB_LEADER)
    gear = tuple(map(terms.corrected, gear))
    model = with_leader_tag(FigurePiece(**fields, profile=profile, gear=gear, group=entry.group))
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

    def read_setup(self, document: Document, scenario: ClassicScenario) -> ClassicSetup:
        file = TypedSetup(document, scenario, ClassicSetupSchema)
        file.refuse_problems(_problems(file.typed))
        forces, plain = {side: terms.force() for side, terms in file.typed.forces.items()}, Force(load_tables())
        pieces = (_piece(e, file.game, file.measures, forces.get(e.side or "", plain)) for e in file.typed.pieces)
        return ClassicSetup(pieces=tuple(pieces), forces=forces, **file.setup_fields())

    def setup_data(self, setup: ClassicSetup) -> dict[str, Any]:
        data = shared_data(setup, forces={side: terms_data(force) for side, force in setup.forces.items()})
        for piece, keys in zip(setup.pieces, data["pieces"], strict=True):
            if isinstance(piece, FigurePiece):
                profile = piece.profile and piece.profile.name
                keys |= without_blanks({"group": piece.group, "profile": profile, "gear": gear_words(piece.gear)})
        return data

    def heading(self, setup: ClassicSetup) -> Iterator[str]:
        if setup.measures:
            yield "The sizes of bases and terrain are assumed. Hold your own to a tape."
        if setup.zones_only:
            yield "The players deploy their own figures. The places given here show that there is room."
