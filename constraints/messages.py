"""Messages that hold their advice as data, so that each front end can word it.

A `Message` is the text that a command prints, for someone who types files and flags. It also keeps its parts, from
which the editor words the same thing for someone who has fields and buttons.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..geometry.shapes import Point
from .words import listed

_LIST_KEYS = ("tags", "entries")


@dataclass(frozen=True)
class Setting:
    """Advice to give a key one of these values, such as `Write level: 2`. With none, the user picks one."""

    verb: str
    key: str
    values: tuple[object, ...] = ()

    def __str__(self) -> str:
        value = listed(self.values, "or") or "and its name"
        return f"{self.verb} {self.key}: {f'[{value}]' if self.key in _LIST_KEYS else value}"


@dataclass(frozen=True)
class Position:
    """A place on the table, which a file gives as `[6.5, 9.5]` and a map of squares as `G10`."""

    at: Point

    def __str__(self) -> str:
        return f"[{self.at[0]:g}, {self.at[1]:g}]"


@dataclass(frozen=True)
class Syntax:
    """Words about the syntax of a file or a command. `plain` stands in for them where nothing is typed."""

    typed: str
    plain: str = ""

    def __str__(self) -> str:
        return self.typed


@dataclass(frozen=True)
class Key:
    """The key whose value is at fault, at the start of a message."""

    name: str

    def __str__(self) -> str:
        return f"{self.name}: "


Mention = Setting | Position | Syntax | Key


class Message(str):
    """Text that remembers what it mentions. An f-string or `str.join` forgets that, so build one from its parts."""

    parts: tuple[str | Mention, ...]

    def __new__(cls, *parts: str | Mention) -> "Message":
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message


def joined(sentences: Iterable[str]) -> Message:
    """Join sentences with spaces, leaving out the empty ones."""
    return Message(*[part for sentence in sentences if sentence for part in (" ", sentence)][1:])


def text_of(error: BaseException) -> str:
    """Return an error's text. Unlike `str`, this keeps the parts of a `Message`."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def reworded(text: str, word: Callable[[Mention], str]) -> str:
    """Return a text with all that it mentions in a front end's own words. Plain text stays as it is."""
    if not isinstance(text, Message):
        return text
    return "".join(reworded(part, word) if isinstance(part, str) else word(part) for part in text.parts)
