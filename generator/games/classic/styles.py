"""The styles of force, and figures rolled from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ....constraints.games.classic.forces import Figure
from ....constraints.games.classic.price_list import BASE_RULES
from ....scenarios.formats.document import read_document
from ....scenarios.games.classic.force_file import CLASSIC_DATA, counted_gear, load_tables, read_figure

Draw = Mapping[str, float]


@dataclass(frozen=True)
class Style:
    """A `leader`, `troop` or `specialist` is its profile and then its gear, each drawn from one list."""

    names: Sequence[str]
    group_names: Sequence[str]
    group_points: int
    leader: Sequence[Draw]
    troop: Sequence[Draw]
    specialist: Sequence[Draw]
    military: bool = False
    chief: str = "Leader"
    comms: float = 0.0


@cache
def _data() -> dict[str, dict]:
    return read_document(CLASSIC_DATA / "styles.yaml").data


def styles() -> dict[str, Style]:
    return {name: Style(**data) for name, data in _data().items() if name != "cheap"}


def _parts(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split(" + ")))


def cheap_figures(part: str) -> list[Figure]:
    """List the figures for a part from the base rules alone, the cheapest first."""
    return [read_figure(parts[0], parts[1:]) for parts in map(_parts, _data()["cheap"][part])]


@cache
def _in_base_rules(text: str) -> bool:
    return all(BASE_RULES in (load_tables().get(part) or counted_gear(part)[0]).sources for part in _parts(text))


def rolled_figure(draws: Sequence[Draw], first: Sequence[str], base_only: bool, rng: np.random.Generator) -> Figure:
    """Roll a figure whose gear starts with `first`."""
    drawn: list[str] = []
    for draw in draws:
        options = [text for text in draw if not base_only or _in_base_rules(text)]
        weights = np.array([draw[text] for text in options], float)
        drawn += _parts(options[rng.choice(len(options), p=weights / weights.sum())])
    return read_figure(drawn[0], (*first, *drawn[1:]))
