"""Why no table was made, for a page that has fields and locks where the command has options."""

import re

from ...constraints.errors import BattlespaceError
from ..proofs.refusals import Refusal

_FIELDS = {
    "--kit none": "Bare terrain",
    "--board": "Board",
    "--models": "Models",
    "--points": "Models",  # each brings its points
    "--seed": "Seed",
    "--kit": "Terrain",
    "--site": "Site",
    ", or a higher --effort": "",
}
_LOCKS = {"--keep: ": "", "--from: ": "", "--use-all asks": "Using all of the terrain calls"}
_FLAG = re.compile(r"(?<![\w-])--[a-z]")


def for_the_form(message: str) -> str:
    return _reworded(message, _FIELDS)


def for_a_reroll(error: BattlespaceError, any_locked: bool) -> str:
    """The command's advice is left out, since a re-roll has no options to change."""
    cause = _reworded(error.reason if isinstance(error, Refusal) else str(error), _LOCKS)
    return f"{cause}\n{reroll_advice(any_locked)}".strip()


def reroll_advice(any_locked: bool) -> str:
    return "Fix or unlock some of the locked pieces." if any_locked else "Try again, or start a table with New."


def _reworded(message: str, words: dict[str, str]) -> str:
    """Less any sentence about an option that the page lacks."""
    for flag, word in words.items():
        message = message.replace(flag, word)
    lines = (re.split(r"(?<=[.?]) ", line) for line in message.splitlines())
    kept = (" ".join(sentence for sentence in line if not _FLAG.search(sentence)) for line in lines)
    return "\n".join(filter(None, kept)) or "No table was made."
