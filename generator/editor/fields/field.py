"""One thing that the page shows and sets. It is set in the data of the setup file, so the file's schema judges it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ....constraints.words import capitalised

Data = dict[str, Any]
Options = Sequence[tuple[str, str]]  # each value, with its words
Finder = Callable[[Data], Data]  # finds, in a setup's data, the mapping that holds a key

TICKED = "yes"


@dataclass(frozen=True)
class Field:
    """A field. One with no `write` is only shown, and `owner` is the role whose own link may set it."""

    key: str
    label: str
    value: str
    write: Callable[[Data, str], None] | None = None
    control: Literal["text", "lines", "choice", "tick"] = "text"
    options: Options = ()
    hint: str = ""
    owner: str | None = None
    group: str = ""


def words_for(word: str) -> str:
    return capitalised(word.replace("-", " ").replace("_", " "))


def worded(values: Iterable[str], blank: str | None = None) -> list[tuple[str, str]]:
    """Make options of plain words. `blank` is what to call the option of leaving the key out."""
    return [*([("", blank)] if blank else []), *((value, words_for(value)) for value in values)]


def as_text(value: object) -> str:
    """Write a value of a file as it is typed into a field."""
    if isinstance(value, bool):
        return TICKED if value else ""
    if isinstance(value, dict):
        return ", ".join(f"{key} {as_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def as_list(text: str) -> list[str]:
    """Read `3, 6`, with or without the brackets that a file has round it."""
    return [part.strip() for part in text.strip().strip("[]").split(",") if part.strip()]


def as_scores(text: str) -> Data:
    """Read `influence 2, tech 1`. A name with no number is passed on, for the schema to refuse."""
    pairs = (re.split(r"[\s:=]+", part, maxsplit=1) for part in as_list(text))
    return {name: "".join(score) for name, *score in pairs}


def put(mapping: Data, key: str, value: object) -> None:
    """Set a key, or take it out if the value is empty."""
    if value in ("", None, [], {}):
        mapping.pop(key, None)
    else:
        mapping[key] = value


def entry_in(*keys: str, called: str) -> Finder:
    """Find the entry with this id in the list that the keys lead to."""

    def find(data: Any) -> Data:
        for key in keys:
            data = data[key]
        return next(entry for entry in data if entry["id"] == called)

    return find


def section(*keys: str) -> Finder:
    """Find the mapping that the keys lead to, and make it if it is not there."""

    def find(data: Data) -> Data:
        for key in keys:
            data = data.setdefault(key, {})
        return data

    return find


@dataclass(frozen=True)
class Keys:
    """Makes fields for the keys of one mapping in a setup's data. `known` is that data, as the viewer may know it."""

    known: Data
    find: Finder
    owner: str | None = None
    group: str = ""

    def get(self, key: str) -> Any:
        return self.find(self.known).get(key)

    def field(self, key: str, label: str, value: str, write: Callable[[Data, str], None] | None, **more: Any) -> Field:
        return Field(key, label, value, write, owner=self.owner, group=self.group, **more)

    def text(self, key: str, label: str = "", hint: str = "", read: Callable[[str], object] = str) -> Field:
        def write(data: Data, typed: str) -> None:
            put(self.find(data), key, read(typed))

        return self.field(key, label or words_for(key), as_text(self.get(key)), write, hint=hint)

    def choice(self, key: str, options: Options, label: str = "") -> Field:
        plain = self.text(key, label)
        unlisted = [] if plain.value in dict(options) else [(plain.value, plain.value or "Not set")]
        return self.field(key, plain.label, plain.value, plain.write, control="choice", options=[*unlisted, *options])

    def switch(self, key: str, label: str) -> Field:
        """Make a tick for a key that is true or left out."""

        def write(data: Data, ticked: str) -> None:
            put(self.find(data), key, True if ticked else None)

        return self.field(key, label, TICKED if self.get(key) else "", write, control="tick")

    def member(self, key: str, word: str, label: str = "") -> Field:
        """Make a tick for whether the list under `key` holds this word, as for a tag."""

        def write(data: Data, ticked: str) -> None:
            rest = [other for other in self.find(data).get(key, []) if other != word]
            put(self.find(data), key, [*rest, word] if ticked else rest)

        value = TICKED if word in (self.get(key) or ()) else ""
        return self.field(f"{key}.{word}", label or words_for(word), value, write, control="tick")

    def tags(self, ticks: Sequence[str]) -> list[Field]:
        """Make a tick for each tag that the rules know, and a line of text for the others."""

        def write(data: Data, typed: str) -> None:
            ticked = [tag for tag in self.find(data).get("tags", []) if tag in ticks]
            put(self.find(data), "tags", list(dict.fromkeys([*ticked, *as_list(typed)])))

        others = as_text([tag for tag in self.get("tags") or () if tag not in ticks])
        rest = self.field("tags", "Other tags" if ticks else "Tags", others, write, hint="with commas between")
        return [*(self.member("tags", tag) for tag in ticks), rest]
