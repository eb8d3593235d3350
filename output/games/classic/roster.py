"""A force's roster: each figure's stats, the ranges of its weapons, and what its other gear does."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby

from ....constraints.games.classic.forces import Figure, Force, gear_words, modes_of, stats_of
from ....constraints.games.classic.price_list import BASE_RULES, Mode, PriceEntry
from ....constraints.games.classic.restrictions import ForceVerdict
from ....constraints.words import counted
from ...pages.columns import Paragraph, section
from ...pages.layout import paper_called
from ...pages.text_pages import Listing, Pages, text_pages
from ...sections.tape_text import id_runs
from .force_text import assumption_lines, points_words

_STATS = ("Profile", "AP", "Move", "Shoot", "Attack", "Wound", "T", "Arm.", "Init", "Re-roll", "Gear", "Pts each")
_RANGES = ("Weapon", "RoF", "Damage", "Point blank", "Short", "Long", "Notes")
_NONE = _TO = "\N{EN DASH}"
_READING = (
    "Lengths are in centimetres, and Move is for one action point. Stats and ranges count in gear that always "
    "applies; close-combat weapons add to Attack and Wound when used. A template's two rolls are for figures that "
    "are half covered by it, and less."
)
_UNOFFICIAL = (
    "Classic Combat Zone is by em4 Miniatures. This roster is unofficial, and made from a damaged copy of its tables."
)


def roster_pages(verdict: ForceVerdict, paper: str) -> Pages:
    """Make a force's roster. One that breaks a rule is titled as not legal, and its faults are listed."""
    force = verdict.force
    title = f"{'' if verdict.legal else 'NOT LEGAL: '}{force.name or 'Force roster'}"
    faults = section("Violations", [Paragraph(f"{v.severity.title()}: {v.message}") for v in verdict.violations])
    notes = section("Notes", [*reading_notes({"": force}), Paragraph(_UNOFFICIAL)])
    return text_pages(title, paper_called(paper), [faults, figure_listing(force), *gear_listings([force]), notes])


def reading_notes(forces: Mapping[str, Force]) -> list[Paragraph]:
    """Explain how to read the rosters. `forces` are by the name of their side, if they have one."""
    lines = [
        f"{f'{side}. ' if side else ''}{line}" for side, force in forces.items() for line in assumption_lines(force)
    ]
    figures = [figure for force in forces.values() for figure in force.figures]
    if any(BASE_RULES not in entry.sources for figure in figures for entry in figure.entries):
        lines.append("A number in square brackets is the tables' mark for an entry from outside the base rules.")
    return [Paragraph(line) for line in (_READING, *lines)]


def figure_listing(force: Force, side: str = "") -> Listing:
    """Make a force's roster. Where it plays a `side`, figures that are alike share a row and go by their ids."""
    rows = []
    for group in force.groups:
        runs = groupby(group.figures, lambda f: (f.profile, f.gear, f.name, not side and f.id))
        for number, alike in enumerate(list(figures) for _, figures in runs):
            who = id_runs([figure.id for figure in alike]) if side else str(alike[0].count)
            rows.append(("" if number else group.name, who, *_stat_cells(alike[0], force)))
    facts = f"{counted(force.size, 'figure')}, {points_words(force)}"
    heading = f"{side}{f': {force.name}' if force.name else ''} ({facts})" if side else facts
    return Listing(heading, ("Group", "Id" if side else "No.", *_STATS), rows)


def _stat_cells(figure: Figure, force: Force) -> list[str]:
    stats = stats_of(figure)
    shoot = None if stats.shoot is None else f"{stats.shoot:+}"
    cells = [
        f"{f'{figure.name}, ' if figure.name else ''}{_marked(figure.profile)}",
        *(stats.ap, stats.move, shoot, stats.attack, stats.wound, stats.toughness, -stats.armour or None),
        *(stats.initiative, stats.rerolls or None),
        ", ".join([*gear_words(figure.gear), *(n for n in figure.profile.built_in if not figure.having(n))]),
        f"{force.cost_each(figure)}{' + ?' if any(item.each is None for item in force.items(figure)) else ''}",
    ]
    return [_NONE if cell in (None, "") else str(cell) for cell in cells]


def _marked(entry: PriceEntry) -> str:
    return entry.name if BASE_RULES in entry.sources else f"{entry.name} [{entry.sources[0]}]"


def gear_listings(forces: Sequence[Force]) -> list[Listing]:
    """Make the tables of ranges and other gear, for all these forces together."""
    figures = [figure for force in forces for figure in force.figures]
    ranges = sorted({row for force in forces for figure in force.figures for row in _range_rows(figure, force)})
    others = {entry for figure in figures for entry in figure.entries if entry.note and not entry.modes}
    effects = sorted((_marked(entry), entry.note) for entry in others)
    listings = Listing("Ranges, in cm", _RANGES, ranges), Listing("Other gear", ("Name", "Effect"), effects)
    return [listing for listing in listings if listing.rows]


def _aids(weapon: PriceEntry, figure: Figure) -> str:
    helping = {"short_times"} if weapon.is_a("unsighted") else {"short_times", "short"}
    return ", ".join(entry.name for entry in dict.fromkeys(figure.gear) if helping & entry.changes.keys())


def _range_rows(figure: Figure, force: Force) -> list[tuple[str, ...]]:
    plain = [(entry, mode) for entry in dict.fromkeys(figure.gear) for mode in entry.modes]
    rows = []
    for (entry, bare), mode in zip(plain, modes_of(figure), strict=False):
        name = mode.name.replace(entry.name, _marked(entry)) + (" (your ranges)" if entry.name in force.stats else "")
        name += f" with {_aids(entry, figure)}" if mode != bare else ""
        rate = mode.rate + (", heavy" if entry.is_a("heavy") else "")
        rows.append((name, rate, mode.damage, *_bands(mode), entry.note if bare is entry.modes[0] else ""))
    return rows


def _bands(mode: Mode) -> tuple[str, str, str]:
    least, long = f"{mode.least}{_TO}" if mode.least else "", "in sight" if math.isinf(mode.long) else str(mode.long)
    short = _NONE if mode.short is None else f"{least}{mode.short}"
    return str(mode.point_blank or _NONE), short, f"{least if mode.short is None else ''}{long}"
