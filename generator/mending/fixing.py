"""`fix`, for a table of any game."""

from collections.abc import Sequence

from ...constraints.setup import Setup
from ..api import FileName, forgiven, load
from ..games import record_of
from ..keeping import kept_ids


def fix(setup: Setup | FileName, *, keep: str | Sequence[str] = (), tolerance: float | str | None = None) -> Setup:
    """The table with the fewest pieces moved the least distance to make it legal. A legal table comes back as it is.

    `keep` names pieces that must stay, by id, kind, side or tag. What moving cannot mend, such as a missing objective,
    is still wrong in the result, and `check` lists it. No file is changed.
    """
    setup = setup if isinstance(setup, Setup) else load(setup)
    kept = kept_ids(setup, [keep] if isinstance(keep, str) else keep)
    return record_of(setup.game).fix(setup, kept, forgiven(tolerance, setup))
