"""A table, a kit or a team as a spreadsheet saves it, a row for each piece, turned into the data of its file."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile
from typing import Any, get_args

from ...constraints.errors import closest
from ...constraints.schema import Schema
from ...constraints.words import keyword, listed
from ...geometry.lengths import BY, LENGTH_IN_TEXT, unit_named
from ..formats.document import Document
from ..formats.yaml import Location
from ..setups.tape import EDGES
from . import read
from .cells import CellReader, Holds, holds, with_unit
from .read import NOTES, Fact, Row, Spreadsheet, facts_in, heading_unit, heading_word, is_total, labelled

PARTS = {
    "at": ("x", "y"),
    "size": ("length", "width", "depth"),
    "tape": (*EDGES, "corner", "lies", "facing", "legs", "ring"),
}
FOR_ALL = ("scenario", "board", "units")  # keys of the file that may be columns, alike in every row
_USUAL_INCHES = 48  # the most that a side of a board is likely to be
_A_SIZE = rf"\d ?(?:in|cm|ft|feet|[\"'])? ?(?:{BY}) ?\d"
# The columns of one length, each with those of which a row fills two or none.
_LENGTHS = {part: parts for parts in (PARTS["at"], PARTS["size"], EDGES) for part in parts}
_LENGTHS |= {"diameter": (), "height": ()}
_TEAM_KEYS = {"team": "name", "team-name": "name", "street-cred": "street_cred"}
_LABELS = {**_TEAM_KEYS, "name": "name", "rewards": "rewards"}
_TICKS = ("x", "free", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}")
_LENGTHS_IN_WORDS = ("at", "size", "outline", "tape", "ring")
_FOOTPRINT = (*PARTS["size"], "size", "outline")
_SURE_HEADINGS = ("id", "kind", "name", "x", "y", "at", "size", "diameter", "side", "tags", "count", "tape", *EDGES)


def keys_held(model: type[Schema]) -> dict[str, Holds]:
    """Say what each key of a schema holds, which decides how its cell is read."""
    return {spec.alias or name: holds(name, spec.annotation) for name, spec in model.model_fields.items()}


def piece_model(model: type[Schema]) -> type[Schema]:
    """Return the schema of one piece in a file of this schema."""
    return get_args(model.model_fields["pieces"].annotation)[0]


class PieceSpreadsheet:
    """A spreadsheet of pieces. It is read in two steps, since the scenario says which keys there are."""

    def __init__(self, text: str, name: str, example: str) -> None:
        known = {**{word: word for word in _SURE_HEADINGS}, "type": "kind"}
        self.spreadsheet = read.read_spreadsheet(text, name, known, "kind", example)
        self.reader = CellReader(name, self.spreadsheet.separator, None)
        self.columns: list[str] = []
        self.units: dict[str, str | None] = {}
        self.facts: list[Fact] = []

    def scenario_alone(self) -> Document:
        """Return a document with no other key than the scenario, if the spreadsheet gives that."""
        labels = _words_for([*FOR_ALL, "title", *read.LINE_KEYS], read.HEADINGS["piece-labels"])
        facts = [fact for row in self.spreadsheet.above for fact in facts_in(row, labels) if fact.key == "scenario"]
        for index in (n for n, heading in enumerate(self.spreadsheet.headings) if heading_word(heading) == "scenario"):
            facts += [Fact(line, "scenario", cell, None, (index,)) for line, cell in self.spreadsheet.filled(index)]
        for line, cells in self.spreadsheet.above:
            if not facts and closest(label := cells[0].partition(":")[0][:80], ["scenario"]):
                raise self.spreadsheet.refusal(line, f'is "{label}" the scenario? Write it like this: scenario,heist')
        return Document(self.spreadsheet.name, *self._file_keys(facts[:1], {"scenario": "text"}, ()))

    def document(
        self, model: type[Schema], skills: Collection[str], measures: Collection[str], supplied: Collection[str] = ()
    ) -> Document:
        """Read the keys of `model` and its pieces. `supplied` are the keys that options give."""
        spreadsheet, own, keys = self.spreadsheet, keys_held(piece_model(model)), keys_held(model)
        del keys["pieces"]
        parts = {part: key for key in PARTS if key in own for part in PARTS[key]}
        parts |= {skill: "skills" for skill in skills if "skills" in own}
        parts = {part: key for part, key in parts.items() if part not in own}
        for_all = [key for key in FOR_ALL if key in keys and key not in own]
        known = _words_for([*own, *parts, *for_all, NOTES], read.HEADINGS["piece-columns"])
        if "id" not in own and "name" not in (known.get(heading_word(heading)) for heading in spreadsheet.headings):
            known["item"] = "name"
        columns = spreadsheet.columns(known, [key for key in ("id", "kind") if key in own])
        if "height" in columns and "depth" not in columns and len({"length", "width"}.intersection(columns)) == 1:
            columns[columns.index("height")] = "depth"  # width and height alone are the sides of a footprint
        units = {column: heading_unit(heading) for column, heading in zip(columns, spreadsheet.headings, strict=True)}
        held: dict[str, Holds] = {**dict.fromkeys(parts, "word"), **own, "tape": "word"}
        rows = [(row, spreadsheet.cells(row, columns, ["id"])) for row in spreadsheet.rows]
        rows = [(row[0], cells) for row, cells in rows if not (is_total(row) and _is_no_piece(cells))]
        numbers = (cell for _, cells in rows for key, cell in cells.items() if held.get(key) == "word")
        self.reader = CellReader.of(spreadsheet.name, spreadsheet.separator, numbers)

        labels = _words_for([*(measures if "measures" in keys else ()), *keys], read.HEADINGS["piece-labels"])
        facts = [fact for row in spreadsheet.above for fact in facts_in(row, labels)]
        for line, cells in rows:
            facts += [Fact(line, k, cells.pop(k), units[k], (columns.index(k),)) for k in for_all if k in cells]
        self.columns, self.units, self.facts = columns, units, facts
        data, lines = self._file_keys(facts, keys, measures)
        if "units" not in data:
            # On a table a diameter is mostly a base's, which has a unit of its own.
            self._share_unit(_FOOTPRINT, ("height", "floors", *(() if "id" in own else ("diameter",))), rows)
            self._share_unit((*PARTS["at"], *EDGES), (), rows)
        if "units" not in (*data, *supplied) and {*units.values()} - {None} == {"cm"}:
            data["units"] = "cm"
            self._must_be_in_centimetres(facts)
        metric = not {unit_named(str(data.get("units"))), *units.values()}.isdisjoint(("cm", "mm"))
        spreadsheet.refuse_split_decimals(columns, _LENGTHS, _LENGTHS_IN_WORDS, metric)
        for line, above in spreadsheet.above:
            title = list(filter(None, above))
            if any(facts_in((line, above), labels)):
                title = list(takewhile(lambda cell: labelled(cell)[0] not in labels, title))
            if title:
                spreadsheet.must_be_a_title((line, title), labels)
                self._must_add_nothing((line, title), measures, [k for k in for_all if k not in (*data, *supplied)])
        data["pieces"], lines["pieces",] = [], spreadsheet.line
        for line, cells in (row for row in rows if row[1]):
            values = {key: self._value(key, cell, held[key], line, units[key]) for key, cell in cells.items()}
            lines["pieces", len(data["pieces"])] = line
            data["pieces"].append(self._piece(values, parts, line))
        return Document(spreadsheet.name, data, lines)

    def _share_unit(
        self, leading: Collection[str], following: Collection[str], rows: list[tuple[int, dict[str, str]]]
    ) -> None:
        """Give the unit in a `leading` column's heading to those of all these columns that name none."""
        alike = [column for column in self.columns if column in (*leading, *following)]
        if not any(self.units[column] for column in [c for c in alike if c in leading] or alike):
            return
        named = sorted({unit for column in alike if (unit := self.units[column])})
        for column in (column for column in alike if not self.units[column]):
            if len(named) == 1:
                self.units[column] = named[0]
            elif any(cells.get(column, "")[-1:].isnumeric() for _, cells in rows):
                cause = f"{self._heading(column)} names no unit, and the other columns are in {listed(named)}"
                raise self.spreadsheet.refusal(self.spreadsheet.line, f"{cause}. Head it like {column} ({named[0]}).")

    def _heading(self, column: str) -> str:
        return self.spreadsheet.headings[self.columns.index(column)]

    def _value(self, key: str, cell: str, held: Holds, line: int, unit: str | None) -> Any:
        try:
            return self.reader.value(cell, held, line, unit)
        except ValueError as error:
            raise self.spreadsheet.refusal(line, f"{key}: {error}.") from None

    def _file_keys(
        self, facts: list[Fact], keys: Mapping[str, Holds], measures: Collection[str]
    ) -> tuple[dict[str, Any], dict[Location, int]]:
        data: dict[str, Any] = {}
        lines: dict[Location, int] = {}
        seen: dict[str, tuple[int, str]] = {}
        for fact in facts:
            line, key, cell = fact.line, fact.key, fact.value
            if key in read.LINE_KEYS:
                data.setdefault(key, []).append(self.reader.value(cell, "text", line))
            elif key not in seen:
                seen[key] = line, cell
                held = keys.get(key, "word")
                if key == "scenario":
                    held = "keys" if cell.startswith("{") else "text"
                data[key] = self._value(key, cell, held, line, fact.unit)
            elif keyword(seen[key][1]) != keyword(cell):
                cause = f'"{cell[:80]}" differs from "{seen[key][1][:80]}" on line {seen[key][0]}'
                raise self.spreadsheet.refusal(line, f"{key}: {cause}. A file has only one.")
            lines.setdefault((key,), line)
        for name in (name for name in measures if name in data and name not in keys):
            if not isinstance(given := data.setdefault("measures", {}), dict) or name in given:
                raise self.spreadsheet.refusal(lines[name,], f'the measure "{name}" is also under measures. Keep one.')
            given[name], lines["measures", name] = data.pop(name), lines[name,]
        return data, lines

    def _must_be_in_centimetres(self, facts: list[Fact]) -> None:
        """Refuse a board that looks like inches. People who measure in centimetres still know theirs as 30 x 22."""
        for fact in (fact for fact in facts if fact.key == "board" and not fact.unit):
            sides = re.fullmatch(rf"(\d\d) ?(?:,|{BY}) ?(\d\d)", fact.value)
            if sides and max(map(int, sides.groups())) <= _USUAL_INCHES:
                cause = f"the columns are in cm, but this looks like inches. Type {fact.value} in, or {fact.value} cm."
                raise self.spreadsheet.refusal(fact.line, f"board: {cause}")

    def _must_add_nothing(self, row: Row, measures: Collection[str], missing: Collection[str]) -> None:
        """Refuse a title that seems to give a fact, since a title is passed over."""
        line, text = row[0], " ".join(cell[:400] for cell in row[1]).lower()
        if (found := re.fullmatch(rf"([a-z -]+) ({LENGTH_IN_TEXT})", text)) and keyword(found[1]) in measures:
            raise self.spreadsheet.refusal(line, f"is this a measure? Put {found[1]} and {found[2]} in two cells.")
        hints = {
            "board": re.search(_A_SIZE, text),
            "units": any(unit_named(word) in ("cm", "mm") for word in re.findall("[a-z]+", text)),
        }
        for key, example in {"board": "44x30", "units": "cm"}.items():
            if key in missing and hints[key]:
                cause = f"this is taken for a title, but may give the {key}. Add a row such as {key},{example}."
                raise self.spreadsheet.refusal(line, cause)

    def _piece(self, values: dict[str, Any], parts: Mapping[str, str], line: int) -> dict[str, Any]:
        """Put together the columns that are parts of one key."""
        for key in dict.fromkeys(parts.values()):
            given = {part: values.pop(part) for part in parts if parts[part] == key and part in values}
            if given and key in values:
                raise self.spreadsheet.refusal(line, f"this row fills both {key} and {next(iter(given))}. Keep one.")
            empty = [self._heading(part) for part in self.columns if parts.get(part) == key and part not in given]
            if len(given) == 1 and key in ("at", "size") and empty:
                cause = f"{empty[0]} is empty. Fill it in, since {self._heading(next(iter(given)))} is given."
                raise self.spreadsheet.refusal(line, cause)
            if given and key in ("at", "size") and len(given) != 2:
                wanted = "both x and y" if key == "at" else "just two of length, width and depth"
                raise self.spreadsheet.refusal(line, f"this row fills {' and '.join(given)}. Give {wanted}.")
            if given:
                values[key] = list(given.values()) if key in ("at", "size") else given
        return values


def _is_no_piece(cells: Mapping[str, str]) -> bool:
    return keyword(cells.get("kind", "total")).rstrip(":s") in ("total", "sum")


def _words_for(keys: Collection[str], others: Mapping[str, str]) -> dict[str, str]:
    return {**{word: key for word, key in others.items() if key in keys}, **{keyword(key): key for key in keys}}


def team_document(text: str, name: str, skills: Mapping[str, str]) -> Document:
    """Read a team. `skills` has each word that may head a skill's column, with that skill."""
    known = {**read.HEADINGS["team-columns"], **skills}
    spreadsheet = read.read_spreadsheet(text, name, known, "name", "name,rank,cost,base")
    headings = set(map(heading_word, spreadsheet.headings))
    if "kind" in headings and not {known.get(word) for word in headings} & {"rank", "eb"}:
        raise spreadsheet.refusal(spreadsheet.line, "this is a table or a kit, not a team, which has ranks and costs.")
    columns = spreadsheet.columns(known, ["name"])
    if "gear" in columns and not any(cell[0].isdigit() for _, cell in spreadsheet.filled(columns.index("gear"))):
        columns[columns.index("gear")] = NOTES  # it names the Gear, and gives no costs
    spreadsheet.refuse_split_decimals(columns, {"base": ()}, (), metric=False)
    facts = [fact for row in spreadsheet.above for fact in _facts_in(row, spreadsheet)]
    models: list[dict[str, Any]] = []
    lines: dict[Location, int] = {("models",): spreadsheet.line}
    for row in spreadsheet.rows:
        line, label = row[0], keyword(next(filter(None, row[1])).partition(":")[0])
        if label in ("street-cred", "rewards"):
            facts += _facts_in(row, spreadsheet)
            continue
        values = spreadsheet.cells(row, columns, ("name", "team"))
        if is_total(row) and "rank" not in values:
            continue
        facts += [(line, _TEAM_KEYS[key], values.pop(key)) for key in _TEAM_KEYS if key in values]
        if values:
            if "base" in values:
                pointed = re.sub(r"^(\d+),(\d{1,2})(?!\d)", r"\1.\2", values["base"])
                values["base"] = with_unit(pointed, heading_unit(spreadsheet.headings[columns.index("base")]))
            lines["models", len(models)] = line
            if values.get("free", "").lower() in _TICKS:
                values["free"] = "yes"
            scores = {skill: values.pop(skill) for skill in skills.values() if skill in values}
            models.append({**values, "skills": scores})
    data: dict[str, Any] = {"models": models}
    for line, key, value in facts:
        if data.setdefault(key, value).casefold() != value.casefold():
            cause = f'"{value}" differs from "{data[key]}" on line {lines[(key,)]}'
            raise spreadsheet.refusal(line, f"{cause}. A file holds one team, with one name and one Street Cred.")
        lines.setdefault((key,), line)
    return Document(name, data, lines)


def _facts_in(row: Row, spreadsheet: Spreadsheet) -> Iterator[tuple[int, str, str]]:
    """Parse `Team,Zoners` or `Street Cred: 3`. The rest of the row must be a title."""
    line, cells, title = row[0], [cell for cell in row[1] if cell], []
    while cells:
        word, value, _ = labelled(cell := cells.pop(0))
        if key := _LABELS.get(word):
            if value := value or (cells.pop(0) if cells else ""):
                yield line, key, value
        elif closest(word, ["street-cred"]) and re.search("[0-9]", "".join((cell, *cells[:1]))):
            raise spreadsheet.refusal(line, f'is "{cell[:80]}" the Street Cred? Write it like this: Street Cred: 3')
        else:
            title.append(cell)
    if title:
        spreadsheet.must_be_a_title((line, title), _LABELS)
