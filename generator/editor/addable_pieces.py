"""The pieces that can be added to a table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.model.game import ASSUMED_KIT
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup, all_measures
from ...geometry.tape import TAPES
from ...scenarios.catalogue import built_in
from ...scenarios.kit_file import NO_KIT, find_kit


def recorded_kit(setup: Setup) -> str | Mapping[str, Any] | None:
    """Return the kit that the table was made with, unless it is a path, which the editor does not open."""
    kit = setup.options.get("kit")
    return kit if isinstance(kit, Mapping) or kit in (*built_in("kits"), NO_KIT, ASSUMED_KIT) else None


def addable_pieces(setup: Setup) -> list[Piece]:
    """List each side's models, each kind in its usual shape, the kit, and any other terrain on the table."""
    game, measures = setup.game, all_measures(setup.game, setup.scenario, setup.measures)
    ranks = [(), *((rank,) for rank in game.team.ranks)]
    models, pieces = [], []
    for name, kind in game.kinds.items():
        with suppress(ValueError):  # water has no usual shape
            form = kind.form(measures)
            if name == "model":
                sides = setup.scenario.roles
                models = [Piece("", name, kind.traits, form, side=side, tags=rank) for side in sides for rank in ranks]
            else:
                pieces.append(game.usual_piece(name, measures))
    # Where a game's models have a profile and gear, one more like any of them is of more use than a blank one.
    fitted = [piece for piece in setup.pieces if piece.kind == "model" and getattr(piece, "profile", None)]
    models += [replace(piece, id="", name=None, at=None, on_top_of=(), inside=None) for piece in fitted]
    kit = recorded_kit(setup)
    if kit in (None, NO_KIT):
        kit = game.kit_for(setup.board, setup.scenario.kit)
    with suppress(BadInput):  # a table is worth editing even if its record of a kit is spoilt
        pieces += find_kit(kit, game, measures).pieces if kit else ()
    pieces += [replace(p.shelved(), form=p.form) for p in setup.pieces if p.is_a("terrain")]
    kinds = list(game.kinds)
    pieces.sort(key=lambda piece: (piece.is_a("terrain"), kinds.index(piece.kind)))
    return list(
        dict.fromkeys(replace(p, form=p.form.rounded(TAPES[setup.units].round_size)) for p in (*models, *pieces))
    )
