"""The sheet of a classic table: that of any open table, with groups, doors, opening shots and the rosters."""

import math
from dataclasses import replace

from ....constraints.errors import IllegalTable
from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup, FirstTurn, forces_of, own_findings
from ....constraints.games.classic.figures import UNKNOWN
from ....constraints.games.classic.forces import Force, Group
from ....constraints.model.table import Table
from ....constraints.words import capitalised, listed, role_title
from ....scenarios.games.classic.force_file import load_tables
from ...game_drawing import OpenTableDrawing
from ...pages.columns import Paragraph, section
from ...pages.open_table_sheet import open_table_sheet, seen_by
from ...pages.sheet_options import SheetOptions
from ...pages.text_pages import Listing, Pages
from ...sections.tape_text import id_runs
from .first_turn_text import march_words, no_shots, shot_lines, unknown_weapons
from .force_text import points_words
from .roster import figure_listing, gear_listings, reading_notes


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
    ids = [
        p.id for p in table.placed() if p.kind == "model" and math.isclose(p.form.diameter or 0, usual, abs_tol=1e-3)
    ]
    return [Paragraph(f"Assumed to be on a base of {table.length(usual)}: {id_runs(ids)}.", quiet=True)] if ids else []


def _doors(table: Table, scenario: ClassicScenario) -> list[Paragraph]:
    by_rating: dict[str, list[str]] = {rating: [] for rating in [*scenario.doors, ""]}
    for piece in (piece for piece in table.placed() if piece.is_a("doors")):
        by_rating[next(iter(scenario.ratings_of(piece)), "")].append(piece.id)
    entries = []
    for rating, ids in ((rating, ids) for rating, ids in by_rating.items() if ids):
        smash = scenario.doors[rating].smash if rating else None
        how = "cannot be smashed" if smash is None else f"{smash} AP to smash"
        words = f"{capitalised(rating)}, {how}" if rating else "Not rated, so agree before play"
        entries.append(Paragraph(f"{words}: {id_runs(ids)}."))
    return entries


def _opening(opening: FirstTurn, zones_only: bool) -> list[Paragraph]:
    if zones_only:
        return []
    shots = [*(shot_lines(opening) or [capitalised(no_shots(opening))]), capitalised(unknown_weapons(opening))]
    sides = [side for side in opening.marches if any(model.side == side for model in opening.models)]
    marches = [Paragraph(f"{role_title(side)}: {march_words(opening.marches[side], opening)}.") for side in sides]
    method = [Paragraph("On easy ground, going round all terrain.", quiet=True)] if marches else []
    return [
        *section("Opening shots", [Paragraph(f"{line}.") for line in shots if line]),
        *section("Action points to the centre", marches + method),
    ]


def _rosters(forces: dict[str, Force]) -> list[Listing]:
    known = {
        role_title(s): force for s, force in forces.items() if any(f.profile is not UNKNOWN for f in force.figures)
    }
    listings = [figure_listing(force, side) for side, force in known.items()]
    notes = Listing("Notes", ("Reading the rosters",), [(note.text,) for note in reading_notes(known)])
    return [*listings, *gear_listings(list(known.values())), notes] if known else []


class ClassicDrawing(OpenTableDrawing[ClassicSetup]):
    def sheet(self, setup: ClassicSetup, options: SheetOptions) -> Pages:
        seen = seen_by(setup, options)
        if faults := [finding for finding in own_findings(setup, load_tables()) if finding.rule.severity == "error"]:
            if not options.force:
                raise IllegalTable(f"{faults[0].text} So no map is drawn; --force draws it anyway.")
            seen = replace(seen, legal=False)
        forces = {side: force for side, force in forces_of(setup, load_tables()).items() if force.groups}
        groups = [_groups(side, force, side in setup.forces) for side, force in forces.items()]
        more = [
            *section("Groups", [*groups, *_large_bases(seen.table)]),
            *section("Doors", _doors(seen.table, setup.scenario)),
            *_opening(FirstTurn(seen.table), seen.zones_only or bool(seen.due)),
        ]
        return open_table_sheet(seen, options, _rosters(forces), more)
