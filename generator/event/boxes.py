"""A table's box: the terrain that stays at it from round to round, so that nothing is carried across the hall."""

from collections import Counter
from dataclasses import replace

from ...constraints.errors import NoTableFound
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...scenarios.kit_file import Kit, kit_data, terrain_among
from ..layout.kit_selection import claimed
from ..request.choices import readings
from ..request.table_request import Request
from ..search.piece_list import list_pieces, with_teams
from ..search.search import generate_setup

TerrainBox = Counter[Piece]

# A box that fills less of a table than this, beside what the density asks, is topped up from the whole kit.
_TOO_BARE, _TOO_FULL = 0.7, 1.25


def lay_out_box(request: Request, box: TerrainBox) -> Setup:
    """Make a table of what earlier rounds put in the box, all of it if there is room."""
    boxed = _from_box(request, box)
    try:
        return generate_setup(boxed)
    except NoTableFound:
        if not boxed.given.use_all:
            raise
        given = boxed.given.changed({"use_all": None})
        return generate_setup(replace(boxed, given=given, options=boxed.recorded(use_all=None)))


def _from_box(request: Request, box: TerrainBox) -> Request:
    """Give the request the box as its kit, all of it used if it fits, and whatever more the scenario demands."""
    blank = request.blank_setup().table()
    table = list_pieces(request, readings(request, with_teams(request, blank))[0], request.dice("attempt", 0)).table
    demanded = terrain_among(list(table.pieces.values()))
    spare = Counter({p: n for p, n in (box - demanded).items() if not table.scenario.wants_no_more(p)})
    spare = Counter({piece: n for piece, n in spare.items() if not (piece.is_a("floats") or piece.is_a("open"))})
    lane, wanted = request.measures["lane"], request.board.area * request.game.density[request.given.density]
    filled = sum(claimed(piece, lane) for piece in (demanded + spare).elements()) / wanted
    if not box or filled < _TOO_BARE:
        return request
    # What the whole kit lacks stays out of the box's list, so that the sheet still says that it is missing.
    kit, use_all = cut_down(request.kit, demanded + spare, request.game), filled <= _TOO_FULL
    given, options = request.given.changed({"use_all": use_all}), request.recorded(kit=kit.recorded, use_all=use_all)
    return replace(request, kit=kit, given=given, options=options)


def cut_down(kit: Kit, box: TerrainBox, game: Game) -> Kit:
    """Return the part of a kit that is in the box."""
    pieces, always = (tuple((box & Counter(owned)).elements()) for owned in (kit.pieces, kit.always))
    kit = replace(kit, pieces=pieces, always=always)
    return replace(kit, recorded=kit_data(kit, game.units))
