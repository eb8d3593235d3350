"""Editing YAML or JSON text in place until it holds other data. What need not change stays, character for character."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events

from ...constraints.words import keyword
from .document import parse_document

# Edits that touch each other wait for the next pass, and so do the aliases of an anchor that was changed.
_MOST_PASSES = 16
_PLAIN = re.compile(r"(?!(y|n|yes|no|on|off|true|false|null)$)(\w|[-.]\d)([\w./ -]*\w)?", re.IGNORECASE)

Edit = tuple[int, int, str]


@dataclass
class _Span:
    """Where a value stands in the text. The `parts` of a mapping are its keys and values by turns."""

    event: Any
    start: int
    end: int
    parts: list["_Span"] = field(default_factory=list)
    original: "_Span | None" = None  # what an alias stands for

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, events.MappingStartEvent)

    @property
    def is_list(self) -> bool:
        return isinstance(self.event, events.SequenceStartEvent)

    @property
    def is_block(self) -> bool:
        return bool(self.parts) and not self.event.flow_style

    @property
    def pairs(self) -> list[tuple["_Span", "_Span"]]:
        return list(zip(self.parts[::2], self.parts[1::2], strict=True))

    def walk(self) -> Iterator["_Span"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def data(self) -> Any:
        if self.original:
            return self.original.data()
        if self.is_mapping:
            return {key.data(): value.data() for key, value in self.pairs}
        return [part.data() for part in self.parts] if self.is_list else self.event.value


def spliced(text: str, wanted: Any, is_json: bool = False) -> str:
    """As near to `wanted` as editing gets. Items that have an id are matched by it, and keep their order."""
    for _ in range(_MOST_PASSES):
        if same(data := parse_document(text, "", is_json).data, wanted):
            break
        text = _Pass(text, is_json).applied(data, wanted)
    return text


def same(first: Any, second: Any) -> bool:
    """A key set to null counts as left out, and a number equals its text."""
    if isinstance(first, dict) and isinstance(second, dict):
        ones, others = _by_keyword(first), _by_keyword(second)
        return all(same(ones.get(key), others.get(key)) for key in {*ones, *others})
    if isinstance(first, list) and isinstance(second, list):
        ones, others = by_identity(first), by_identity(second)
        return ones.keys() == others.keys() and all(same(item, others[key]) for key, item in ones.items())
    return first == second or (None not in (first, second) and str(first) == str(second))


def by_identity(items: list[Any]) -> dict[str | int, Any]:
    """By id where they have one, else by place."""
    return {
        " ".join(str(item["id"]).split()) if isinstance(item, dict) and "id" in item else index: item
        for index, item in enumerate(items)
    }


def _by_keyword(mapping: dict[Any, Any]) -> dict[str, Any]:
    return {keyword(str(key)): value for key, value in mapping.items()}


def _outline(text: str) -> _Span:
    stack, anchors = [_Span(None, 0, 0)], dict[str, _Span]()
    for event in YAML(typ="base", pure=True).parse(text):
        if isinstance(event, events.CollectionEndEvent):
            done = stack.pop()
            done.end = done.parts[-1].end if done.is_block else event.end_mark.index
        elif isinstance(event, events.NodeEvent):
            span, parent = _Span(event, event.start_mark.index, event.end_mark.index), stack[-1]
            span.end = span.start + len(text[span.start : span.end].rstrip())
            if isinstance(event, events.AliasEvent):
                span.original = anchors[event.anchor]
            elif event.anchor:
                anchors[event.anchor] = span
            if isinstance(event, events.CollectionStartEvent):
                stack.append(span)
            elif span.start == span.end and parent.is_mapping and len(parent.parts) % 2:
                # A value that is left empty is reported where the next thing starts.
                colon = re.match(r"( *:)?", text[parent.parts[-1].end :])
                span.start = span.end = parent.parts[-1].end + (colon.end() if colon else 0)
            parent.parts.append(span)
    return stack[0].parts[0]


class _Pass:
    def __init__(self, text: str, is_json: bool) -> None:
        self.text, self.is_json = text, is_json
        self.newline = ending[0] if (ending := re.search(r"\r\n|\r|\n", text)) else "\n"
        self.root = _outline(re.sub("[\t\N{NO-BREAK SPACE}]", " ", text))

    def applied(self, data: Any, wanted: Any) -> str:
        edits = list(self._changes(self.root, data, wanted))
        # An alias is written out before its anchor goes.
        orphans = [
            (alias.start, alias.end, self._flow(alias.data()))
            for alias in self.root.walk()
            if alias.original and any(start <= alias.original.start < end for start, end, _ in edits)
        ]
        parts, done = [], 0
        for start, end, new in sorted(orphans or edits, key=lambda edit: edit[:2]):
            if start >= done:
                parts += [self.text[done:start], new]
                done = end
        return "".join([*parts, self.text[done:]])

    def _changes(self, span: _Span, data: Any, wanted: Any, key: _Span | None = None) -> Iterator[Edit]:
        if same(data, wanted):
            return
        if span.is_mapping and span.parts and isinstance(wanted, dict) and wanted:
            yield from self._key_changes(span, _by_keyword(data), wanted)
        elif span.is_list and span.parts and isinstance(wanted, list) and wanted:
            yield from self._item_changes(span, data, wanted)
        elif key and (span.is_block or span.start == span.end):
            yield key.end, span.end, f": {self._flow(wanted)}"
        else:
            yield span.start, span.end, self._flow(wanted, getattr(span.event, "style", None))

    def _key_changes(self, span: _Span, data: dict[str, Any], wanted: dict[str, Any]) -> Iterator[Edit]:
        typed = {keyword(str(key.data())): (key, value) for key, value in span.pairs}
        spelt, values = {keyword(name): name for name in wanted}, _by_keyword(wanted)
        # What came by a merge key can only be overridden.
        new = [name for name in {**values, **data} if name not in typed and not same(data.get(name), values.get(name))]
        gone = [name for name in typed if data.get(name) is not None and values.get(name) is None]
        entries = [f"{self._flow(spelt.get(name, name))}: {self._flow(values.get(name))}" for name in new]
        for name, (key, value) in typed.items():
            if name in data and name not in gone:
                yield from self._changes(value, data[name], values.get(name), key)
        for name, entry in zip(gone, entries, strict=False):
            yield typed[name][0].start, typed[name][1].end, entry
        if not new:
            yield from (self._removal(span, *typed[name]) for name in gone)
        elif not gone:
            yield self._addition(span, *span.pairs[-1], entries)

    def _item_changes(self, span: _Span, data: list[Any], wanted: list[Any]) -> Iterator[Edit]:
        items, wanted_items = by_identity(data), by_identity(wanted)
        spans, last = dict(zip(items, span.parts, strict=False)), span.parts[-1]
        for name in items.keys() & wanted_items.keys():
            yield from self._changes(spans[name], items[name], wanted_items[name])
        if new := [item for name, item in wanted_items.items() if name not in items]:
            yield self._addition(span, last, last, [self._item(item, last) for item in new])
        else:
            yield from (self._removal(span, spans[name], spans[name]) for name in items if name not in wanted_items)

    def _item(self, item: Any, model: _Span) -> str:
        if not (isinstance(item, dict) and model.is_mapping and model.is_block):
            return self._flow(item)
        between = self.newline + " " * len(self._before(model.parts[0].start))
        return between.join(f"{self._flow(key)}: {self._flow(value)}" for key, value in item.items())

    def _addition(self, parent: _Span, first: _Span, last: _Span, entries: list[str]) -> Edit:
        """After the entry that runs from `first` to `last`, and laid out like it."""
        if parent.is_block:
            lead = self._before(self._dash(first) + 1) + " " if parent.is_list else self._before(first.start)
            if parent.is_list and self._before(first.start).strip():
                lead = self._before(first.start)
            lead, end = lead if parent.is_list else " " * len(lead), self._line_end(last.end)
            return end, end, "".join(self.newline + lead + entry for entry in entries)
        lead = self._before(first.start)
        between = ", " if lead.strip() else f",{self.newline}{lead}"
        return last.end, last.end, "".join(between + entry for entry in entries)

    def _removal(self, parent: _Span, first: _Span, last: _Span) -> Edit:
        """With its line, where it has one to itself."""
        start, end = self._dash(first) if parent.is_list and parent.is_block else first.start, last.end
        if not parent.is_block:
            if comma := re.match(r"\s*, *", self.text[end:]):
                end += comma.end()
            elif (kept := self.text[:start].rstrip()).endswith(",") and "#" not in self._before(len(kept)):
                return len(kept) - 1, end, ""
        lead, rest = self._before(start), self.text[end : self._line_end(end)].strip()
        if not lead.strip() and rest[:1] in ("", "#"):
            return start - len(lead), min(self._line_end(end) + len(self.newline), len(self.text)), ""
        if parent.is_block:  # the first key of an item, on the line of its dash
            return start, next((part.start for part in parent.parts if part.start > end), end), ""
        return start, end, ""

    def _before(self, index: int) -> str:
        return self.text[max(self.text.rfind(mark, 0, index) for mark in "\r\n") + 1 : index]

    def _line_end(self, index: int) -> int:
        return min(end for end in (*(self.text.find(mark, index) for mark in "\r\n"), len(self.text)) if end >= 0)

    def _dash(self, item: _Span) -> int:
        """It may stand on a line above its item."""
        index = item.start
        while not (lead := self._before(index)).lstrip().startswith("-") and index > len(lead):
            index -= len(lead) + 1
        return index - len(lead.lstrip())

    def _flow(self, value: Any, quote: str | None = None) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self._flow(key)}: {self._flow(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(self._flow(item) for item in value)}]"
        if isinstance(value, float) and "e" in repr(value):
            return f"{value:.9f}".rstrip("0")
        if isinstance(value, str) and not self.is_json:
            if quote == "'" and value.isprintable():
                return "'" + value.replace("'", "''") + "'"
            if not quote and _PLAIN.fullmatch(value):
                return value
        return json.dumps(value, ensure_ascii=isinstance(value, str) and not value.isprintable())
