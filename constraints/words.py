"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..geometry.lengths import FULL_WIDTH


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join words as a list in a sentence: `a1, a2 and a3`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def listed_briefly(items: Sequence[object], most: int) -> str:
    """Join up to `most` words as a list, and count the rest: `a1, a2 and 3 more`."""
    return listed([*items[:most], f"{len(items) - most} more"] if len(items) > most else items)


def counted(number: int, noun: str) -> str:
    """Word a number of things: `1 model`, `2 models`."""
    return f"{number} {noun if number == 1 else plural(noun)}"


def with_article(noun: str) -> str:
    """Put `a` or `an` before a noun."""
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def capitalised(text: str) -> str:
    """Make the first letter a capital, and leave the rest."""
    return text[:1].upper() + text[1:]


def role_title(role: str) -> str:
    """Word a role as a name: `El Capitan`."""
    return " ".join(map(capitalised, role.split("-")))


def the_role(role: str) -> str:
    """Word a role within a sentence: `the attacker` and `the raiders`, but `Player A` and `Blue`, which are names."""
    return f"the {role}" if re.fullmatch("[a-z]{3,}(er|or|ist|ant|ent|[^aeiousy]s)s?", role) else role_title(role)


def possessive(words: str) -> str:
    """Add `'s`, or after an s only the apostrophe."""
    return f"{words}'" if words.endswith("s") else f"{words}'s"


def plural(noun: str) -> str:
    """Return a noun's plural. One that ends in a single s is left as it is."""
    if noun.endswith("s") and not noun.endswith("ss"):
        return noun
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("ss", "x", "z", "ch", "sh")) else f"{noun}s"


def player(role: str | None, roles: Sequence[str]) -> str:
    """Name one of the roles in a sentence: `the attacker`, `El Capitan`, `Champ`."""
    if role is None:
        return "either player"
    return role_title(role) if len(roles) > 2 else the_role(role)


def agreeing(subject: str, deed: str) -> str:
    """Join a side's name to what it does, which is given in the singular: `Blue deploys`, `the raiders deploy`."""
    if re.search("[^aiosu]s$", subject):
        deed = re.sub(r"\b(\w+)s\b", lambda verb: "have" if verb[0] == "has" else verb[1], deed, count=1)
    return f"{subject} {deed}"


@lru_cache(maxsize=4096)  # every key and name of every file passes through it, most of them many times
def keyword(text: str) -> str:
    """Return the spelling that names are compared in: `Turf War` is `turf-war`, and so is `turf war.`"""
    text = text.translate(FULL_WIDTH).strip().lower()
    return re.sub(r"[\s_-]+", "-", re.sub(r"[',\N{RIGHT SINGLE QUOTATION MARK}]|(?<=[^\W\d])\.$", "", text))


def printable(text: str) -> str:
    """Replace the characters that would steer a terminal, reverse a line or break an XML file."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]", "?", text)


def id_order(piece_id: str) -> str:
    """Return a key that sorts `c2` before `c10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), piece_id)
