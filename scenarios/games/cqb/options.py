"""The options of `generate` for Modern CQB."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from ...options import AS_GIVEN, ONE_OR_MORE, ChoicesOption, FileName, Flag, Options


class RaidOptions(Options):
    site: Annotated[
        FileName | Mapping[str, Any] | None,
        AS_GIVEN,
        Flag("Modern CQB: a type of site, or a floor-plan file.", "SITE", holds_a_file="site"),
    ] = None
    doctrine: Annotated[
        str | Sequence[str] | Mapping[str, str] | None, AS_GIVEN, Flag("Modern CQB: each side's.", "RESPONSE,HOSTILE")
    ] = None
    entry: Annotated[
        Sequence[str],
        ONE_OR_MORE,
        Flag("Modern CQB: a way in, by its id or its kind.", "ENTRY", "several", survives_reroll=True),
    ] = ()
    choices: ChoicesOption = None
