"""The key: a swatch for each symbol that is on this map, and for no other."""

import shapely

from ...constraints.ground import prisms_of
from ...constraints.model.game import TRAITS
from ...constraints.model.pieces import LEADER, Piece
from ...constraints.model.table import Table, fittings
from ...constraints.words import capitalised, role_title
from ..drawing.palette import INK, PAPER, STREET, Livery, Style, livery_of
from ..pages.columns import SWATCH, Paragraph
from .ground import place_strokes
from .piece_symbols import Stroke, Symbol, face_down_ids, model_symbol, rank_badges, token_symbol
from .pieces import UP, height_figures
from .terrain_symbols import fitting_strokes, floor_symbol, terrain_symbol
from .zones import named_ground

_MIDDLE = SWATCH.right / 2, 0.0
_PLAIN = Livery("#d0d0d0", INK, INK, INK, INK, 0, 0)
_CORNER = shapely.Polygon([(1.5, -1.6), (2.2, -1.6), (2.2, 0.9), (5.5, 0.9), (5.5, 1.6), (1.5, 1.6)])


def _strokes(symbol: Symbol) -> list[Stroke]:
    return [*symbol.halo, *symbol.strokes]


def key_entries(table: Table, has_streets: bool) -> list[Paragraph]:
    """List a swatch for each symbol on the map."""
    entries = [*_models(table), *_tokens(table), *_terrain(table), *_heights(table), *_places(table)]
    if has_streets:
        entries.append(
            Paragraph(
                "Street: a layout guide with no part in the rules", [(SWATCH.outline, Style(STREET, "#dcdcd8", 0.1))]
            )
        )
    return entries


def _places(table: Table) -> list[Paragraph]:
    entries = []
    for place in named_ground(table):
        words = place.words.removeprefix(f"the {place.name} ").removeprefix("the area ")
        words = words[1:-1] if words.startswith("(") and words.count("(") == 1 else words
        entries.append(Paragraph(capitalised(f"{place.name}: {words}"), place_strokes(place, SWATCH.outline)))
    return entries


def _models(table: Table) -> list[Paragraph]:
    models, roles = [piece for piece in table.placed() if piece.kind == "model"], table.scenario.roles
    entries = [
        Paragraph(f"{role_title(side)} model", _strokes(model_symbol(_MIDDLE, 1.7, livery_of(side, roles))))
        for side in roles
        if any(model.side == side for model in models)
    ]
    for rank, badge in rank_badges(table).items():
        if any(rank in model.tags for model in models):
            symbol = model_symbol(_MIDDLE, 1.05 if badge == LEADER else 1.2, _PLAIN, (badge,))
            entries.append(Paragraph(role_title(rank), _strokes(symbol)))
    return entries


def _tokens(table: Table) -> list[Paragraph]:
    hidden, tokens = face_down_ids(table), [piece for piece in table.placed() if piece.is_a("token")]
    entries = []
    for kind, face_down in dict.fromkeys((token.kind, token.id in hidden) for token in tokens):
        symbol = token_symbol(table.game.kinds[kind].drawn, _MIDDLE, 1.6, face_down)
        valued = any(t.value is not None for t in tokens if (t.kind, t.id in hidden) == (kind, face_down))
        words = (
            capitalised(kind.replace("-", " "))
            + (", face down" if face_down else "")
            + (", with its value" if valued else "")
        )
        letter = ("n" if valued else "?", symbol.lettering) if valued or face_down else None
        entries.append(Paragraph(words, _strokes(symbol), letter))
    return entries


def _terrain(table: Table) -> list[Paragraph]:
    first = {piece.kind: piece for piece in reversed(table.placed()) if piece.is_a("terrain")}
    entries = []
    for piece in (first[kind] for kind in table.game.kinds if kind in first):
        slim = piece.form.extent.min() <= 1 and not piece.traits & {"doors", "floats", "open", "walkway"}
        outline = _CORNER if piece.form.wall else shapely.box(0, -0.9, SWATCH.right, 0.9) if slim else SWATCH.outline
        symbol = terrain_symbol(table.game.kinds[piece.kind].drawn, piece.traits, outline)
        entries.append(Paragraph(_describe_kind(piece, table), _strokes(symbol)))
    parts = [part for kind in table.game.kinds if kind in first for part in fittings(first[kind], table)]
    for is_room, swatch in ((True, SWATCH.outline), (False, shapely.Point(_MIDDLE))):
        if names := [name for name, ground in parts if bool(ground.area) == is_room]:
            entries.append(Paragraph(capitalised(f"{', '.join(names)}: assumed"), fitting_strokes(swatch)))
    return entries


def _heights(table: Table) -> list[Paragraph]:
    floored = any(piece.floors and piece.form.wall for piece in table.placed())
    entries = [Paragraph("Upper floor, open beneath", floor_symbol(SWATCH.outline).strokes)] if floored else []
    if height_figures(table):
        words = f"Height above the table, in {'centimetres' if table.units == 'cm' else 'inches'}"
        entries.append(Paragraph(words, [(SWATCH.outline, Style(PAPER))], (f"{UP}n", INK)))
    return entries


def _describe_kind(piece: Piece, table: Table) -> str:
    hides = any(prisms_of(other, table) for other in table.placed() if other.kind == piece.kind)
    special = {
        "walkway": "walk on it or under it",
        "ladder": "climbs what it touches",
        "area": "enter it; blocks sight" if hides else "enter it; too low to hide anyone",
    }
    own = [trait.replace("-", " ") for trait in sorted(piece.traits) if trait not in TRAITS]
    if trait := next(filter(piece.is_a, special), None):
        return capitalised(f"{piece.noun}: {'; '.join([special[trait], *own])}")
    traits = {
        "solid": "solid",
        "crossable": "crossable",
        "doors": "doors at arrow",
        "floats": "pointed bow",
    }
    words = ", ".join([*(words for trait, words in traits.items() if piece.is_a(trait)), *own])
    return capitalised(f"{piece.noun}: {words}" if words else piece.noun)
