"""The fields that a piece has in any game on an open table."""

from collections.abc import Sequence
from dataclasses import replace

from ....constraints.model.pieces import Piece
from ....constraints.model.setup import Setup
from ....constraints.views import REFEREE
from ....geometry.lengths import in_unit
from .field import Field, Keys, as_list, as_scores, worded


def model_fields(keys: Keys, known: Setup, own_tags: Sequence[str]) -> list[Field]:
    """Make a model's fields. It has a tick for each rank, each of the game's `own_tags`, and each tag in a rule."""
    team = known.game.team
    ruled = (tag for rule in known.table().scenario.rules if "model" in rule.pieces.kind for tag in rule.pieces.tags)
    ticks = list(dict.fromkeys([*team.ranks, *own_tags, *ruled]))
    fields = [replace(keys.choice("side", worded(known.scenario.roles)), owner=None), *keys.tags(ticks)]
    if team.eb or keys.get(team.cost_key) or keys.get("gear_cost"):
        fields += [
            keys.text(team.cost_key, f"Cost in {team.cost}"),
            keys.text("gear_cost", f"Gear in {team.cost}"),
            keys.switch("free", "Not paid for"),
        ]
    if team.street_cred:
        fields.append(keys.text("rewards"))
    if known.game.skills:
        fields.append(keys.text("skills", hint=f"{known.game.skills[0]} 2", read=as_scores))
    return fields


def terrain_fields(keys: Keys, known: Setup, piece: Piece) -> list[Field]:
    kinds = [name for name, kind in known.game.kinds.items() if "terrain" in kind.traits]
    fields, units = [keys.choice("kind", worded(kinds))], known.units
    if known.game.has_heights:
        fields.append(keys.text("height", f"Height ({units})", f"{in_unit(piece.height, units, 2):g}, assumed"))
    if known.game.has_heights and piece.is_a("solid"):
        fields.append(keys.text("floors", f"Upper floors at ({units})", "none", as_list))
    return [*fields, *keys.tags(_group_tags(known, piece))]


def token_fields(keys: Keys, known: Setup, piece: Piece, view: str) -> list[Field]:
    side = replace(keys.choice("side", worded(known.scenario.roles, "Nobody's")), owner=None)
    return [_value(keys, known, piece, view), side, *keys.tags(_group_tags(known, piece))]


def _value(keys: Keys, known: Setup, piece: Piece, view: str) -> Field:
    """Make the field for a marker's value. A face-down one is its knower's to set, and nobody else's to see."""
    table = known.table()
    for hidden in (hidden for hidden in table.scenario.face_down if hidden.pieces.matches(piece, table)):
        if view not in (*hidden.known_to, REFEREE):
            return Field("value", "Value", "Face down")
        keys = replace(keys, owner=view if view in hidden.known_to else None)
    return keys.text("value")


def _group_tags(known: Setup, piece: Piece) -> list[str]:
    """List the tags that would give the piece a part to play, such as that of the vault."""
    table = known.table()
    return [group.tag for group in table.scenario.groups.values() if group.tag and group.among.matches(piece, table)]
