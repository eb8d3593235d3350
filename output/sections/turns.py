"""The words on the sheet of a table that its players are still setting up, and blanks for what they will choose."""

from ...constraints.model.teams import models_of
from ...constraints.views import View
from ...constraints.words import capitalised, counted, listed, role_title
from ..map.next_ground import OFFER, shading
from ..pages.columns import SWATCH, Paragraph, section

_BLANK = "_" * 12


def turn_sections(view: View) -> list[Paragraph]:
    if not (due := view.due):
        return []
    steps = [Paragraph(line, cells=((f"{number}.", 1.5),)) for number, line in enumerate(view.steps, 1)]
    return [
        *section("Set up in this order", [*_teams(view), *steps]),
        *section("Next", [Paragraph(due.text), *_marks(view)]),
    ]


def _teams(view: View) -> list[Paragraph]:
    """Name each side's team, or leave a blank for who takes that role."""
    entries = []
    for role in view.table.scenario.roles:
        size, team = counted(len(models_of(view.table, role)), "model"), view.teams.get(role)
        size += " assumed" if role in view.table.stand_ins else ""
        words = f"{role_title(role)} ({size}): {team.name if team else _BLANK}"
        entries.append(Paragraph(words, roomy=not team, role="panel" if team else "write-in"))
    return entries


def _marks(view: View) -> list[Paragraph]:
    entries, due = [], view.due
    if due and due.piece and due.region is not None and not due.region.is_empty:
        form = due.piece.form
        point = "outer angle" if form.wall else "origin" if form.outline else "centre"
        turned = "" if form.diameter else f", at angle {due.angle:g}"
        entries.append(Paragraph(f"Where the {point} of {due.piece.title} may go{turned}", shading(SWATCH.outline)))
    if view.offers:
        entries.append(Paragraph("A zone on offer, under the choice that gives it", [(SWATCH.outline, OFFER)]))
    return entries


def choices_to_write(view: View) -> list[Paragraph]:
    """Give each open choice that is yet to be made a blank, after its options."""
    table, entries = view.table, []
    for name, choice in table.scenario.choices.items():
        if choice.secret or name in table.choices or name in view.choices or not choice.by:
            continue
        options = [offer.choices[name].word for offer in view.offers] if choice.is_place else choice.options(table)
        words = f"{choice.title(name, table.scenario.roles)}: {listed(dict.fromkeys(options), 'or')}."
        entries += [Paragraph(capitalised(words)), Paragraph(f"Chosen: {_BLANK}", roomy=True, role="write-in")]
    return entries
