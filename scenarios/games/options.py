"""The options of `generate` that each built-in game adds. They stand apart, since every command needs them all."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from ...constraints.limits import MOST_BUILT_POINTS
from .. import options
from ..options import BUDGET, ONE_OR_MORE, FileName, Flag, of_type, read_by, whole


class ServerOptions(options.Options):
    board: options.BoardOption = None
    impassable: Annotated[
        Sequence[str], ONE_OR_MORE, Flag("Service Denial: squares that no model may enter.", "SQUARE", "several")
    ] = ()


class ClassicOptions(options.TableOptions):
    teams: options.TeamsOption = ()
    points: Annotated[
        int | None,
        read_by(whole, 0, MOST_BUILT_POINTS),
        Flag("Each side's budget, in classic Combat Zone or a game of your own.", "N"),
    ] = None


class CombatZoneOptions(options.TeamOptions):
    eb: Annotated[
        int | None,
        BUDGET,
        Flag("Each team's budget. Unless it is 200 or more, random skips Secret Stash.", "N", survives_reroll=True),
    ] = None


def _one_site_or_floors(value: object) -> object:
    if isinstance(value, list | tuple) and len(value) > 1:
        return [Path(of_type("site", name, str | PathLike, "a file for each floor")) for name in value]
    value = next(iter(value), None) if isinstance(value, list | tuple) else value
    return of_type("site", value, str | PathLike | Mapping, "a type of site, or a file")


class RaidOptions(options.Options):
    site: Annotated[
        FileName | Sequence[FileName] | Mapping[str, Any] | None,
        PlainValidator(_one_site_or_floors),
        Flag("Modern CQB: a type of site, or a floor-plan file; repeat it for each floor.", "SITE", "several", "site"),
    ] = None
    doctrine: Annotated[
        str | Sequence[str] | Mapping[str, str] | None,
        read_by(of_type, Sequence | Mapping, "a doctrine for each side"),
        Flag("Modern CQB: each side's.", "RESPONSE,HOSTILE"),
    ] = None
    entry: Annotated[
        Sequence[str],
        ONE_OR_MORE,
        Flag("Modern CQB: a way in, by its id or its kind.", "ENTRY", "several", survives_reroll=True),
    ] = ()
    choices: options.ChoicesOption = None
    secrets: options.SecretsOption = "roll"
