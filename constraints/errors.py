"""What can go wrong, with the exit code for each, in messages that each front end can word for its own users.

A `Message` is the text that a command prints, for someone who types files and flags. It also keeps its parts, from
which the editor words the same thing for someone who has fields and buttons.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from ..geometry.shapes import Point
from .words import listed

_LIST_KEYS = ("tags", "entries")

# How a front end words an option and a value for it (empty for none). It gives None for an option that it lacks.
Wording = Callable[[str, str], str | None]

_IRREGULAR_FLAGS = {"measures": "set", "choices": "choose", "source": "from", "teams": "team"}
NEAR_MISS = 0.75  # the likeness of a word of four letters to itself with one wrong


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


def as_flag(option: str, value: str = "") -> str:
    """Word an option as the command line spells it, such as `--set yellow`."""
    return f"--{_IRREGULAR_FLAGS.get(option, option).replace('_', '-')} {value}".strip()


class BattlespaceError(Exception):
    """The base of every error that is meant for a user. Its text is a complete message, as a command prints it."""

    exit_code = 2
    where = ""  # what was being made, such as an event's round and table

    @property
    def reason(self) -> str:
        """The cause alone, without the option that it is about or advice on options."""
        return self.args[0] if self.args else ""

    def worded(self, wording: Wording) -> str:
        """Return the message with options called as a front end calls them."""
        return self.reason

    def __str__(self) -> str:
        return f"{self.where}: {self.worded(as_flag)}" if self.where else self.worded(as_flag)


class BadInput(BattlespaceError):
    """A file or an option cannot be used."""


class BadFile(BadInput):
    """What a file holds cannot be used. `causes` are its faults, without the file's name or their lines."""

    def __init__(self, reason: str, causes: Iterable[str] = ()) -> None:
        super().__init__(reason)
        self.causes = tuple(causes)


class BadOption(BadInput):
    """The value of one option cannot be used. `item` is the name at fault, where it holds several NAME=VALUE."""

    def __init__(self, option: str, reason: str, item: str = "") -> None:
        super().__init__(option, reason, item)
        self.option, self.item = option, item

    @property
    def reason(self) -> str:
        return self.args[1]

    def worded(self, wording: Wording) -> str:
        name = wording(self.option, self.item)
        return f"{name}: {self.reason}" if name else self.reason


class ForeignOption(BadOption):
    """An option was given that the game does not have."""

    def worded(self, wording: Wording) -> str:
        return f"{wording(self.option, '') or 'That option'} {self.reason}"


class IllegalTable(BattlespaceError):
    """A map was asked for, of a table that breaks a rule."""

    exit_code = 1


class IllegalStep(BattlespaceError):
    """A step of a setup breaks a rule, or is out of turn. `nearest` is the nearest legal spot, in inches, if any."""

    exit_code = 1

    def __init__(self, reason: str, nearest: tuple[float, float] | None = None) -> None:
        super().__init__(reason)
        self.nearest = nearest


@dataclass(frozen=True)
class Change:
    """A change to a request, such as `Change("use", {"board": "44x30"})`. The options follow the words."""

    words: str
    options: Mapping[str, str] = field(default_factory=dict, hash=False)

    def worded(self, wording: Wording) -> str | None:
        """Return it in a front end's words, or None if that lacks one of the options."""
        names = [wording(option, value) for option, value in self.options.items()]
        return f"{self.words} {listed(names)}".strip() if all(names) else None


class Refusal(BattlespaceError):
    """A search ended without a table. `rules` are the ids of those that conflict, or were hardest to meet.

    `advice` names no option. The `changes` do; with a `tried_seed`, each of them gave a table.
    """

    def __init__(
        self,
        reason: str = "",
        rules: Iterable[str] = (),
        advice: str = "",
        changes: Iterable[Change] = (),
        tried_seed: int | None = None,
    ) -> None:
        super().__init__(reason)
        self.rules, self.advice, self.changes, self.tried_seed = tuple(rules), advice, tuple(changes), tried_seed

    def worded(self, wording: Wording) -> str:
        changes = [words for change in self.changes if (words := change.worded(wording))]
        if self.tried_seed is None:
            offer = f"Try {listed(changes, 'or')}."
        else:
            offer = f"Tried with {wording('seed', str(self.tried_seed))}, and gives a table: {', or '.join(changes)}."
        return f"{self.reason}\n{f'{self.advice} {offer}'.strip() if changes else self.advice}".strip()


class Impossible(Refusal):
    """A proof shows that no legal table meets the request."""

    exit_code = 3


class NoTableFound(Refusal):
    """The search ended without a table, which proves nothing."""

    exit_code = 4


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the known word that this one may be a slip for, in any letter case."""
    by_spelling = {option.lower(): option for option in known}
    return next((by_spelling[close] for close in get_close_matches(word.lower(), by_spelling, 1, likeness)), None)


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Word a slip: `no piece kind "contaner". Did you mean "container"?`, or list all where nothing is close."""
    options, word = list(known), str(word)
    word = word if len(word) <= 80 else f"{word[:77]}..."
    if close := closest(word, options):
        return f'no {what} "{word}". Did you mean "{close}"?'
    if not options:
        return f'no {what} "{word}": there are none here.'
    return f'no {what} "{word}". Use one of: {", ".join(options[:30])}{", ..." if len(options) > 30 else "."}'
