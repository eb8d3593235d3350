"""What can go wrong, each with the exit code that the commands give for it."""

from collections.abc import Iterable
from difflib import get_close_matches


class BattlespaceError(Exception):
    """The base of every error that is meant for a user. Its text is a complete message."""

    exit_code = 2


class BadInput(BattlespaceError):
    """A file or an option cannot be used."""


class IllegalTable(BattlespaceError):
    """A map was asked for, of a table that breaks a rule."""

    exit_code = 1


class Impossible(BattlespaceError):
    """It is proved that no legal table meets the request."""

    exit_code = 3


class NoTableFound(BattlespaceError):
    """The search ended without a table, which proves nothing."""

    exit_code = 4


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one may be a slip for, in any letter case."""
    by_spelling = {option.lower(): option for option in known}
    return next((by_spelling[close] for close in get_close_matches(word.lower(), by_spelling, n=1)), None)


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """`no piece kind "contaner". Did you mean "container"?`, or the full list where nothing is close."""
    options, word = list(known), str(word)
    word = word if len(word) <= 80 else f"{word[:77]}..."
    if close := closest(word, options):
        return f'no {what} "{word}". Did you mean "{close}"?'
    if not options:
        return f'no {what} "{word}": there are none here.'
    return f'no {what} "{word}". Use one of: {", ".join(options[:30])}{", ..." if len(options) > 30 else "."}'
