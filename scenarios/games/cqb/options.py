"""The options of `generate` for Modern CQB."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from ...options import AS_GIVEN, ONE_OR_MORE, ChoicesOption, FileName, Flag, Options, SecretsOption


def _one_site_or_floors(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) > 1:
        return [Path(name) for name in value]
    value = next(iter(value), None) if isinstance(value, list | tuple) else value
    return Path(value) if isinstance(value, PathLike) else value


class RaidOptions(Options):
    site: Annotated[
        FileName | Sequence[FileName] | Mapping[str, Any] | None,
        PlainValidator(_one_site_or_floors),
        Flag("Modern CQB: a type of site, or a floor-plan file; repeat it for each floor.", "SITE", "several", "site"),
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
    secrets: SecretsOption = "roll"
