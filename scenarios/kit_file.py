"""The kit file: the terrain that a user owns."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import isclose
from pathlib import Path
from typing import Any

from pydantic import Field

from ..constraints.errors import NEAR_MISS, BadInput, closest, unknown
from ..constraints.limits import MOST_EVENT_TABLES, MOST_KIT_PIECES, MOST_PIECES, MOST_STOCK_A_TABLE
from ..constraints.model.game import ASSUMED_KIT, Game, words_in
from ..constraints.model.pieces import Piece
from ..constraints.schema import BoardSize, KeyProblem, MeasureName, Names, Schema, Several, Size, Text, Whole, Word
from ..constraints.words import capitalised, keyword, listed, listed_briefly
from ..geometry.lengths import BY, in_unit, split_pair
from ..geometry.shapes import Point
from ..geometry.tape import TAPES
from .catalogue import built_in, built_in_document
from .formats.document import FORMAT, Document, is_json_file, is_spreadsheet, parse_document, read_text
from .formats.encoding import note
from .formats.yaml import without_blanks
from .setups.build import read_unit
from .setups.schema import ShapeSchema, height_keys, pair, shape_keys

KitSource = str | Path | Mapping[str, Any]
NO_KIT = "none"
_RECORDED = "kit"  # what messages call a kit that is given as data

KIT_HEADING = """List the terrain that you own. The sizes and heights below are assumed: measure your own pieces.
Kinds: building, container, corner, barrier (all solid); obstacle (can be crossed); walkway, ladder, area; ship, crane,
boat. Everyday words also do: ruin, car, bus, dumpster, crate, fence, billboard, wood and many more.
A shape is size: [length, width], diameter: 3, or outline: [[0, 0], [6, 0], [3, 4]]. A corner's size is its two legs.
A piece may have a name, such as name: Noodle bar, and a look, such as look: vehicle.
floors: [3] gives it an upper floor 3 up. always: true puts it on every table.
Lines such as measures: {red: 3.25} and board: [36, 24] save typing --set and --board."""


class _Entry(ShapeSchema):
    count: Whole = Field(1, ge=0, le=MOST_EVENT_TABLES * MOST_STOCK_A_TABLE)
    always: bool = False

    @classmethod
    def expanded(cls, data: Any) -> Any:
        """Take the third length of `6 x 4 x 3` for the height. A unit after it serves all three."""
        keys = {keyword(str(key)): key for key in data if data[key] is not None} if isinstance(data, dict) else {}
        if "size" not in keys or not isinstance(size := data[keys["size"]], str):
            return data
        if len(lengths := re.split(BY, size)) != 3:
            return data
        if "height" in keys:
            raise KeyProblem(keys["size"], f'the size "{size[:80]}" ends in a height, and there is another. Keep one.')
        pairs: list[Any] = [split_pair(f"{side}x{lengths[2]}") for side in lengths[:2]]
        return {**data, keys["size"]: [side for side, _ in pairs], "height": lengths[2]}


class KitSchema(Schema):
    format: Whole = FORMAT
    name: Text = "your kit"
    units: Word | None = None
    board: BoardSize | None = None
    measures: dict[MeasureName, Size] = Field(default_factory=dict)
    pieces: tuple[_Entry, ...] = Field(max_length=MOST_PIECES)
    measured: Several[str] = ()  # only a setup's record of its kit has this, as it spells out what was assumed too


@dataclass(frozen=True)
class Kit:
    """The terrain that a user owns. `recorded` is what a setup file keeps: a built-in's name, or the whole kit."""

    name: str
    pieces: tuple[Piece, ...]
    recorded: str | dict[str, Any]
    always: tuple[Piece, ...] = ()  # those of `pieces` that every table uses
    measures: Mapping[str, float] = field(default_factory=dict)  # the owner's own, which stand for --set
    board: Point | None = None
    measured: tuple[str, ...] = ()  # the figures that the owner gave, such as `Hab block size`


def find_kit(
    name: KitSource, game: Game, measures: Mapping[str, float], fixed: Collection[str] = (), most: int = MOST_KIT_PIECES
) -> Kit:
    """Find a built-in kit, `none`, a file, or a recorded kit.

    Pieces with no shape take that of the measures. The kit's own measures replace all but those that are `fixed`.
    A file may list up to `most` pieces.
    """
    if isinstance(name, str) and keyword(name) == NO_KIT:
        return Kit(NO_KIT, (), NO_KIT)
    document, built_in_name = _find_document(name, game, measures)
    if "scenario" in document.require_keys("a kit", "pieces:"):
        raise document.refusal((("scenario",), "this is a table, not a kit. To keep its terrain, use --from."))
    strange = {entry["kind"] for entry in document.data["pieces"]} - {*game.kinds} if built_in_name else ()
    if strange:
        raise BadInput(f"the {built_in_name} kit holds {listed(sorted(strange))}, which {game.name} does not have.")
    typed = document.validated(KitSchema, Names(read_unit(document, game), {"measure": list(measures)}))
    own = {name: TAPES[game.units].round_size(length) for name, length in typed.measures.items() if name not in fixed}
    measures = {**measures, **own}
    if sum(entry.count for entry in typed.pieces) > most:
        raise document.refusal((("pieces",), f"a kit may hold at most {most} pieces. List fewer."))
    pieces, always, given, assumed = [], [], set[str](), set[str]()
    for index, entry in enumerate(entry.spelt_out(game) for entry in _with_known_kinds(typed, document, game)):
        try:
            bare = entry.bare_piece(game, measures)
        except ValueError as error:
            raise document.refusal((("pieces", index), f"{entry.kind}: {error}.")) from None
        piece = replace(bare.shelved(), look_left_out=bare.look_left_out)
        pieces += [piece] * entry.count
        always += [piece] * entry.count if entry.always else []
        row = typed.pieces[index]
        is_ours = row.kind == piece.kind and _is_as_supplied(piece, game, measures)
        for what, figure in {"size": row.size or row.diameter or row.outline, "height": row.height}.items():
            (assumed if is_ours or figure is None else given).add(piece.figure_name(what))
    is_record = built_in_name or (document.name == _RECORDED and "format" in document.data)
    measured = typed.measured if is_record or typed.measured else tuple(sorted(given - assumed))
    kit = Kit(typed.name, tuple(pieces), built_in_name or "", tuple(always), own, typed.board, measured)
    return kit if built_in_name else replace(kit, recorded=kit_data(kit, game.units))


def _find_document(name: KitSource, game: Game, measures: Collection[str]) -> tuple[Document, str | None]:
    """Return what a kit holds, and its name if it is built in."""
    if isinstance(name, Mapping):
        return Document(_RECORDED, dict(name)), None
    if isinstance(name, str) and keyword(name) == ASSUMED_KIT and not game.kits:
        owned = [{"kind": word, "count": kind.owned} for word, kind in game.kinds.items() if kind.owned]
        return Document(ASSUMED_KIT, {"name": "the assumed kit", "pieces": owned}), ASSUMED_KIT
    if isinstance(name, str) and keyword(name) in built_in("kits"):
        return built_in_document("kits", keyword(name)), keyword(name)
    path = Path(name)
    if isinstance(name, Path) or path.suffix or len(path.parts) > 1:
        return _document(path, measures), None
    raise BadInput(f"{unknown('kit', name, [*built_in('kits'), NO_KIT])} A kit of your own is a .yaml or .csv file.")


def _document(path: Path, measures: Collection[str]) -> Document:
    if not is_spreadsheet(path, text := read_text(path)):
        return parse_document(text, str(path), is_json_file(path))
    from .spreadsheet.pieces import PieceSpreadsheet

    spreadsheet = PieceSpreadsheet(text, str(path), "kind,name,size,count")
    if (table := spreadsheet.scenario_alone()).data:
        return table
    # A title may hold a size, as in "Shelf for 6x4", without giving the board.
    return spreadsheet.document(KitSchema, (), measures, supplied=["board"])


def _is_as_supplied(piece: Piece, game: Game, measures: Mapping[str, float]) -> bool:
    """Say whether a piece is as `battlespace kit` wrote it, with our assumptions."""
    if piece.name:
        names = (row.get("name") for kit in built_in("kits") for row in built_in_document("kits", kit).data["pieces"])
        return game.worded_figures(piece) == {"size", "height"} and piece.name in names
    return isclose(piece.height, game.kinds[piece.kind].usual_height(measures), abs_tol=0.001)


def _with_known_kinds(typed: KitSchema, document: Document, game: Game) -> list[_Entry]:
    """Read `wrecked cars` as `car`. Take any other word for the lowest plain solid kind, unless it is a near miss."""
    known, lengths, entries = game.kind_words("terrain"), game.lengths, list(typed.pieces)
    words, strange = game.kind_words("terrain", offered=True), dict[int, _Entry]()
    for index, entry in ((index, entry) for index, entry in enumerate(typed.pieces) if entry.kind not in known):
        name, word = entry.name or capitalised(entry.kind.replace("-", " ")), next(words_in(entry.kind, known), None)
        entries[index] = entry.model_copy(update={"kind": word or entry.kind, "name": name})
        strange |= {} if word else {index: entries[index]}
    plain = [name for name, kind in game.kinds.items() if kind.traits == {"terrain", "solid"} and not kind.wall]
    solid = min(plain, key=lambda name: game.kinds[name].usual_height(lengths), default=None)
    problems, advice = [], f" Give its size, to have it as solid terrain, or use one of: {', '.join(words)}."
    for index, entry in strange.items():
        if not solid or closest(entry.kind, game.kind_words(offered=True), NEAR_MISS):
            problems.append((("pieces", index, "kind"), unknown("piece kind", entry.kind, words)))
        elif not (entry.size or entry.diameter or entry.outline):
            problems.append((("pieces", index, "kind"), f'no piece kind "{entry.kind[:80]}".{advice}'))
            advice = ""
        entries[index] = entry.model_copy(update={"kind": solid})
    document.refuse_any(problems)
    if taken := [*dict.fromkeys(f'"{entry.kind.replace("-", " ")}"' for entry in strange.values())]:
        note(document.name, f"taken as solid terrain ({solid}), for want of such a kind: {listed_briefly(taken, 20)}.")
    return entries


def kit_data(kit: Kit, unit: str) -> dict[str, Any]:
    """Return a kit as the data of its file, with every shape spelt out."""
    pieces = [
        {
            "kind": piece.kind,
            **({"name": piece.name} if piece.name else {}),
            **({} if piece.look_left_out else {"look": piece.look}),
            **shape_keys(piece.form, unit),
            **height_keys(piece, unit),
            "count": count,
            **({"always": True} if always else {}),
        }
        for piece, owned in Counter(kit.pieces).items()
        for always, count in ((True, kit.always.count(piece)), (False, owned - kit.always.count(piece)))
        if count > 0
    ]
    measures = {name: in_unit(length, unit) for name, length in kit.measures.items()}
    keys = {"board": kit.board and pair(kit.board, unit), "measures": measures, "measured": list(kit.measured)}
    return {"format": FORMAT, "name": kit.name, "units": unit, **without_blanks(keys), "pieces": pieces}


def terrain_among(pieces: Iterable[Piece]) -> Counter[Piece]:
    """Return the terrain among these, as it lies on a shelf. Water is no piece to pack."""
    terrain = [piece for piece in pieces if piece.is_a("terrain") and not piece.is_water]
    return Counter(piece.shelved() for piece in terrain)
