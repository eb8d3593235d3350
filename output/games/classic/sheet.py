"""The sheet of a classic table: that of any open table, with groups, doors, opening shots and each force's roster."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ....constraints.errors import IllegalTable
from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup, FirstTurn, forces_of, own_findings
from ....constraints.games.classic.figures import UNKNOWN
from ....constraints.games.classic.forces import Figure, Force, Group, gear_words, modes_of, stats_of
from ....constraints.games.classic.price_list import BASE_RULES, Mode, PriceEntry
from ....constraints.games.classic.restrictions import ForceVerdict
from ....constraints.model.table import Table
from ....constraints.words import capitalised, counted, listed, role_title
from ....scenarios.games.classic.force_file import load_tables
from ...game_drawing import GameDrawing
from ...pages.columns import Listing, Pages, Paragraph, section, text_pages
from ...pages.first_page import open_table_sheet, seen_by
from ...pages.layout import SheetOptions, paper_called
from ...sections.tape_text import id_runs
from .text import assumption_lines, march_words, points_words, shot_lines, shot_remarks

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


def _groups(side: str, force: Force, priced: bool) -> Paragraph:
    about = ", ".join(filter(None, [force.name, points_words(force) if priced else ""]))
    groups = "; ".join(_group_words(group, len(force.groups) > 1) for group in force.groups)
    return Paragraph(f"{role_title(side)}{f' ({about})' if about else ''}: {groups}.")


def _group_words(group: Group, named: bool) -> str:
    leaders = [f"{f.id}{'' if f.having('leader') else ' (Sub-Leader)'}" for f in group.figures if f.leads]
    words = [f"{f'{group.name} ' if named else ''}{id_runs([figure.id for figure in group.figures])}"]
    words += [f"led by {listed(leaders)}"] if leaders and group.size > 1 else []
    words += ["with comms"] if all(figure.having("comms") for figure in group.figures) else []
    return ", ".join(words)


def _large_bases(table: Table) -> list[Paragraph]:
    usual = table.game.measures["large-base"].length
    ids = [one.id for one in table.placed_as("model") if math.isclose(one.form.diameter or 0, usual, abs_tol=1e-3)]
    return [Paragraph(f"Assumed to be on a base of {table.length(usual)}: {id_runs(ids)}.", quiet=True)] if ids else []


def _doors(table: Table, scenario: ClassicScenario) -> list[Paragraph]:
    entries = []
    for rating in [*scenario.doors, ""]:
        if ids := [one.id for one in table.placed_as("doors") if next(iter(scenario.ratings_of(one)), "") == rating]:
            smash = scenario.doors[rating].smash if rating else None
            how = "cannot be smashed" if smash is None else f"{smash} AP to smash"
            words = f"{capitalised(rating)}, {how}" if rating else "Not rated, so agree before play"
            entries.append(Paragraph(f"{words}: {id_runs(ids)}."))
    return entries


def _opening(opening: FirstTurn) -> list[Paragraph]:
    shots = [*shot_lines(opening), *map(capitalised, shot_remarks(opening))]
    marches = [Paragraph(f"{role_title(side)}: {words}.") for side, words in march_words(opening).items()]
    method = [Paragraph("On easy ground, going round all terrain.", quiet=True)] if marches else []
    fire = section("Opening shots", [Paragraph(f"{line}.") for line in shots])
    return [*fire, *section("Action points to the centre", marches + method)]


def _rosters(forces: dict[str, Force]) -> list[Listing]:
    priced = [side for side, force in forces.items() if any(one.profile is not UNKNOWN for one in force.figures)]
    known = {role_title(side): forces[side] for side in priced}
    listings = [_figure_listing(force, side) for side, force in known.items()]
    notes = Listing("Notes", ("Reading the rosters",), [(note.text,) for note in reading_notes(known)])
    return [*listings, *gear_listings(list(known.values())), notes] if known else []


class ClassicDrawing(GameDrawing[ClassicSetup]):
    def sheet(self, setup: ClassicSetup, options: SheetOptions) -> Pages:
        seen = seen_by(setup, options)
        if faults := [finding for finding in own_findings(setup, load_tables()) if finding.rule.severity == "error"]:
            if not options.force:
                raise IllegalTable(f"{faults[0].text} So no map is drawn; --force draws it anyway.")
            seen = replace(seen, legal=False)
        forces = {side: force for side, force in forces_of(setup, load_tables()).items() if force.groups}
        groups = [_groups(side, force, side in setup.forces) for side, force in forces.items()]
        play = section("Doors", _doors(seen.table, setup.scenario))
        play += _opening(FirstTurn(seen.table)) if options.briefing and not (seen.zones_only or seen.due) else []
        more = section("Groups", [*groups, *_large_bases(seen.table)])
        return open_table_sheet(seen, options, [play, *_rosters(forces)], more)


def roster_pages(verdict: ForceVerdict, paper: str) -> Pages:
    """Make a force's roster. One that breaks a rule is titled as not legal, and its faults are listed."""
    force = verdict.force
    title = f"{'' if verdict.legal else 'NOT LEGAL: '}{force.name or 'Force roster'}"
    faults = section("Violations", [Paragraph(f"{v.severity.title()}: {v.message}") for v in verdict.violations])
    notes = section("Notes", [*reading_notes({"": force}), Paragraph(_UNOFFICIAL)])
    return text_pages(title, paper_called(paper), [faults, _figure_listing(force), *gear_listings([force]), notes])


def reading_notes(forces: Mapping[str, Force]) -> list[Paragraph]:
    """Explain how to read the rosters. `forces` are by the name of their side, if they have one."""
    lines = [
        f"{f'{side}. ' if side else ''}{line}" for side, force in forces.items() for line in assumption_lines(force)
    ]
    figures = [figure for force in forces.values() for figure in force.figures]
    if any(BASE_RULES not in entry.sources for figure in figures for entry in figure.entries):
        lines.append("A number in square brackets is the tables' mark for an entry from outside the base rules.")
    return [Paragraph(line) for line in (_READING, *lines)]


def _figure_listing(force: Force, side: str = "") -> Listing:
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
        f"{f'{figure.name}, ' if figure.name else ''}{_name_with_source(figure.profile)}",
        *(stats.ap, stats.move, shoot, stats.attack, stats.wound, stats.toughness, -stats.armour or None),
        *(stats.initiative, stats.rerolls or None),
        ", ".join([*gear_words(figure.gear), *(n for n in figure.profile.built_in if not figure.having(n))]),
        f"{force.cost_each(figure)}{' + ?' if any(item.each is None for item in force.items(figure)) else ''}",
    ]
    return [_NONE if cell in (None, "") else str(cell) for cell in cells]


def _name_with_source(entry: PriceEntry) -> str:
    return entry.name if BASE_RULES in entry.sources else f"{entry.name} [{entry.sources[0]}]"


def gear_listings(forces: Sequence[Force]) -> list[Listing]:
    """Make the tables of ranges and other gear, for all these forces together."""
    figures = [figure for force in forces for figure in force.figures]
    ranges = sorted({row for force in forces for figure in force.figures for row in _range_rows(figure, force)})
    others = {entry for figure in figures for entry in figure.entries if entry.note and not entry.modes}
    effects = sorted((_name_with_source(entry), entry.note) for entry in others)
    listings = Listing("Ranges, in cm", _RANGES, ranges), Listing("Other gear", ("Name", "Effect"), effects)
    return [listing for listing in listings if listing.rows]


def _range_rows(figure: Figure, force: Force) -> list[tuple[str, ...]]:
    plain = [(entry, mode) for entry in dict.fromkeys(figure.gear) for mode in entry.modes]
    rows = []
    for (entry, bare), mode in zip(plain, modes_of(figure), strict=False):
        name = mode.name.replace(entry.name, _name_with_source(entry))
        name += " (your ranges)" if entry.name in force.stats else ""
        if mode != bare:
            helping = {"short_times"} if entry.is_a("unsighted") else {"short_times", "short"}
            name += f" with {', '.join(aid.name for aid in dict.fromkeys(figure.gear) if helping & aid.changes.keys())}"
        rate = mode.rate + (", heavy" if entry.is_a("heavy") else "")
        rows.append((name, rate, mode.damage, *_bands(mode), entry.note if bare is entry.modes[0] else ""))
    return rows


def _bands(mode: Mode) -> tuple[str, str, str]:
    least, long = f"{mode.least}{_TO}" if mode.least else "", "in sight" if math.isinf(mode.long) else str(mode.long)
    short = _NONE if mode.short is None else f"{least}{mode.short}"
    return str(mode.point_blank or _NONE), short, f"{least if mode.short is None else ''}{long}"
