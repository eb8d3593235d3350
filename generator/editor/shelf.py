"""The pieces that can be added to a table."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.pieces import GONK, LEADER, Piece
from ...constraints.setup import Setup, all_measures
from ...scenarios.catalogue import built_in
from ...scenarios.kit_file import NO_KIT, find_kit


def recorded_kit(setup: Setup) -> str | Mapping[str, Any] | None:
    """The kit that the table was made with. A file may name a path there, which the editor does not open."""
    kit = setup.options.get("kit")
    return kit if isinstance(kit, Mapping) or kit in (*built_in("kits"), NO_KIT) else None


def kit_shelf(setup: Setup) -> list[Piece]:
    """Each side's models, each kind in its usual shape, the kit, and any other shape of terrain on the table."""
    game, measures = setup.game, all_measures(setup.game, setup.scenario, setup.measures)
    ranks = ((), (LEADER,), (GONK,)) if game.team.gonks else ((),)
    models, pieces = [], []
    for name, kind in game.kinds.items():
        with suppress(ValueError):  # water has no usual shape
            form = kind.form(measures).as_written()
            if name == "model":
                sides = setup.scenario.roles
                models = [Piece("", name, kind.traits, form, side=side, tags=rank) for side in sides for rank in ranks]
            else:
                pieces.append(Piece("", name, kind.traits, form))
    kit = recorded_kit(setup)
    if kit in (None, NO_KIT) and game.kits:
        kit = game.kit_for(setup.board, setup.scenario.kit)
    with suppress(BadInput):  # a table is worth editing even if its record of a kit is spoilt
        pieces += find_kit(kit, game, measures).pieces if kit else ()
    pieces += [Piece("", p.kind, p.traits, p.form.as_written(), name=p.name) for p in setup.pieces if p.is_a("terrain")]
    kinds = list(game.kinds)
    return models + sorted(dict.fromkeys(pieces), key=lambda piece: (piece.is_a("terrain"), kinds.index(piece.kind)))
