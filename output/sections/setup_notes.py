"""The words beside the map: who deploys where, what starts off the table, what is chosen or due, and rosters."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import shapely

from ...constraints.briefing import budget_of, control_words
from ...constraints.model.pieces import GONK, LEADER, Piece
from ...constraints.model.table import Table
from ...constraints.model.teams import eb_spent, models_of, unpriced
from ...constraints.rules.base import Rule
from ...constraints.views import View
from ...constraints.words import capitalised, counted, keyword, listed, plural, possessive, role_title, the_role
from ...geometry.lengths import in_unit
from ..drawing.palette import RULE_LINE, livery_of
from ..map.ground import OFFER, shading, style_of_band, zone_swatch
from ..map.piece_symbols import face_down_ids
from ..map.zones import Marked, MarkedGround, colour_bands
from ..pages.columns import SWATCH, Listing, Paragraph, section
from .secrets import called, secret_sections, withheld
from .tape_text import id_runs, length_sentences, ruled_measures

_LINE = shapely.LineString([(SWATCH.left, 0), (SWATCH.right, 0)])

_BLANK = "_" * 12


def rules_of_play(view: View, ground: MarkedGround) -> list[Paragraph]:
    """List how to deploy, what is chosen, and the secrets."""
    return [
        *(_turn_sections(view) or section("Deployment", _deployment(view, ground))),
        *section("At the start", [*_choices(view), *_choices_to_write(view), *withheld(view), *_whereabouts(view)]),
        *secret_sections(view),
    ]


def terrain_rules(table: Table, ground: MarkedGround) -> list[Paragraph]:
    """List the rules for placing terrain and markers."""
    return section("Terrain and markers", _placing(table, ground))


def lengths_section(table: Table, prose: str = "") -> list[Paragraph]:
    """List the lengths that the map rests on."""
    return section("Lengths", [Paragraph(sentence) for sentence in length_sentences(table, prose)])


def small_print(view: View) -> list[Paragraph]:
    """List the lengths and the notes."""
    notes = dict.fromkeys((*view.table.scenario.notes, *view.notes))
    return [
        *lengths_section(view.offers[0] if view.offers else view.table),
        *section("Notes", [Paragraph(note) for note in notes]),
    ]


def _said(rule: Rule, table: Table) -> list[Paragraph]:
    ruling = [Paragraph(f"Our ruling: {rule.ruling}", quiet=True, indented=True)] if rule.ruling else []
    return [Paragraph(rule.sentence(table), indented=True), *ruling]


def _sides_bound(marked: Marked, table: Table) -> set[str]:
    """Find the sides whose deployment a rule is about: by the ground that it marks, or by where models stand."""
    rule, pieces = marked.rule, marked.rule.pieces
    if marked.sides or "model" not in pieces.kind or not (pieces.deployed or pieces.on_or_in):
        return marked.sides
    return set(rule.pieces.side or table.scenario.roles)


def _own_placing(ground: MarkedGround) -> list[Paragraph]:
    words = ["Players place their own models."]
    if any(marked.in_words for marked in ground.rules):
        words.append("Distances from other models cannot be drawn: measure them as you deploy.")
    if ground.unbound & ground.zones.keys():
        words.append("A zone is only for the models that its rule names.")
    return [Paragraph(" ".join(words))]


def _deployment(view: View, ground: MarkedGround) -> list[Paragraph]:
    table = view.table
    roles, entries = table.scenario.roles, _own_placing(ground) if view.zones_only else []
    bound = [(marked.rule, _sides_bound(marked, table)) for marked in ground.rules]
    for side in roles:
        team = [piece for piece in table.pieces.values() if piece.kind == "model" and piece.side == side]
        swatch = zone_swatch(SWATCH.outline, livery_of(side, roles)) if side in ground.zones else ()
        named = f" ({view.teams[side].name})" if side in view.teams else ""
        title, is_assumed = f"{role_title(side)}{named}: {counted(len(team), 'model')}", side in table.stand_ins
        if is_assumed:
            title = f"{title} assumed" if any(model.at for model in team) else role_title(side)
        entries.append(Paragraph(title, swatch, bold=True, indented=True))
        said = [entry for rule, sides in bound if sides == {side} for entry in _said(rule, table)]
        said += _ranks_and_points(team, side, view) if table.scenario.has_own_game else []
        if team and not any(side in sides for _, sides in bound) and any(model.deployed for model in team):
            said.append(Paragraph("No rule gives this side a zone.", indented=True))
        if team and not any(model.deployed for model in team):
            said.append(Paragraph(f"All start in reserve{'' if is_assumed else f': {_roll(team)}'}.", indented=True))
        elif reserve := [model for model in team if model.reserve]:
            said.append(Paragraph(f"In reserve: {_roll(reserve)}.", indented=True))
        if view.zones_only and _may_hold_back(team, table):
            others = "others" if any(model.reserve for model in team) else "models"
            said.append(Paragraph(f"The player chooses which {others} start in reserve.", indented=True))
        if exempt := [model.id for model in team if model.exempt]:
            said.append(Paragraph(f"Special deployment, by its own card: {listed(exempt)}.", indented=True))
        entries += said
    if shared := [entry for rule, sides in bound if len(sides) > 1 for entry in _said(rule, table)]:
        entries += [Paragraph("Both sides" if len(roles) == 2 else "All sides", bold=True, indented=True), *shared]
    if ground.tangled:
        entries.append(
            Paragraph("The zones overlap, so each is hatched only along the inside of its border.", quiet=True)
        )
    return entries


def _ranks_and_points(team: Sequence[Piece], side: str, view: View) -> list[Paragraph]:
    """Say which models have each rank, as the map marks only two, and what the side may cost."""
    usual, words = view.table.game.team, []
    for rank in usual.ranks:
        if ids := [model.id for model in team if rank in model.tags]:
            name = plural(role_title(rank)) if len(ids) > 1 else role_title(rank)
            words.append(f"{name}: {len(ids) if view.zones_only else id_runs(ids)}.")
    lines = [" ".join(words)] if words else []
    if budget := budget_of(view):
        most = f"{budget + view.table.scenario.extra_eb.get(side, 0)} {usual.cost}"
        lines.append(f"May cost {most}." if unpriced(team) else f"Costs {eb_spent(team)} of {most}.")
    return [Paragraph(line, indented=True) for line in lines]


def _placing(table: Table, ground: MarkedGround) -> list[Paragraph]:
    """Word the rules behind the other lines on the map, and behind the bands that would only clutter it."""
    entries = []
    for marked in ground.rules:
        banded = set(colour_bands(table)) & set(ruled_measures(table, marked.rule))
        if _sides_bound(marked, table) or not (banded or marked.has_line) or not table.placed(marked.rule.pieces):
            continue
        first, *rest = _said(marked.rule, table)
        styles = [style_of_band(name, table, name in ground.minor) for name in ground.borders if name in marked.bands]
        swatch = [(_LINE, style) for style in ([RULE_LINE] if marked.has_line else styles[:1])]
        entries += [Paragraph(first.text, swatch), *rest]
    indented = any(entry.swatch for entry in entries)
    return [replace(entry, indented=indented) for entry in entries]


def _roll(pieces: Sequence[Piece]) -> str:
    """Word some pieces: `a1 (Leader), o1 (value 2) and a2; Gonks a3 and a4`."""
    gonks, words = [piece.id for piece in pieces if GONK in piece.tags], []
    for piece in (piece for piece in pieces if GONK not in piece.tags):
        about = (["Leader"] if LEADER in piece.tags else []) + (
            [f"value {piece.value}"] if piece.value is not None else []
        )
        words.append(f"{piece.id} ({', '.join(about)})" if about else piece.id)
    rabble = f"Gonk{'s' if len(gonks) > 1 else ''} {listed(gonks)}" if gonks else ""
    return "; ".join(filter(None, [listed(words), rabble]))


def _choices(view: View) -> list[Paragraph]:
    table = view.table
    made = {**{name: feature.word for name, feature in table.choices.items()}, **view.choices}
    entries = [Paragraph(control_words(table))] if table.scenario.control else []
    choices = table.scenario.choices
    for name, choice in ((name, choice) for name, choice in choices.items() if name in made):
        words = called(name, table)
        chooser = f", chosen by {the_role(choice.by)}" if choice.by and choice.by not in keyword(words) else ""
        entries.append(Paragraph(capitalised(f"{words}: {made[name]}{chooser}.")))
    return entries


def _whereabouts(view: View) -> list[Paragraph]:
    """List what neither a view from above nor the tape figures show."""
    table = view.table
    hidden, groups = face_down_ids(table), dict[str, list[Piece]]()
    for piece in table.pieces.values():
        if piece.carried_by:
            where = f"{capitalised(piece.noun)} carried by {_carrier(piece, view)}"
        elif piece.reserve and piece.kind != "model":
            where = f"{capitalised(plural(piece.noun))} off the table{', face down' if piece.id in hidden else ''}"
        elif piece.inside and piece.kind == "model":
            where = f"Inside {piece.inside}"
        elif piece.on_top_of and piece.kind == "model":
            floor = table.pieces[piece.on_top_of[0]].floor_at(piece.level)
            where = f"On {f'floor {floor}' if floor else 'top'} of {listed(piece.on_top_of)}"
        elif piece.side and piece.kind != "model":
            where = f"{possessive(role_title(piece.side))} {piece.noun}"
        else:
            continue
        groups.setdefault(where, []).append(piece)
    entries = [Paragraph(f"{where}: {_roll(pieces)}.") for where, pieces in groups.items()]
    if any(table.foot(piece) for piece in table.placed()):
        entries.append(Paragraph("Our ruling: setup distances are measured flat, whatever the heights.", quiet=True))
    return entries


def _carrier(piece: Piece, view: View) -> str:
    if not view.zones_only:
        return str(piece.carried_by)
    steps = [step.carried_by for step in view.table.scenario.setup if piece.kind in step.kind and step.carried_by]
    return f"{steps[0].some(view.table) if steps else 'a model'}, as its player chooses"


def unlabelled_places(pieces: Sequence[Piece], table: Table) -> list[Paragraph]:
    """Give the places of the pieces whose labels found no room."""
    spots = [f"{p.id} at {', '.join(f'{in_unit(n, table.units, 1):g}' for n in p.at)}" for p in pieces if p.at]
    return section("No room for the full label", [Paragraph(f"{'; '.join(spots)}.")] if spots else [])


def model_names(table: Table) -> list[Paragraph]:
    """List the models' names by their ids."""
    named: dict[str, list[str]] = {}
    for piece in table.pieces.values():
        if piece.name and piece.kind == "model":
            named.setdefault(piece.name, []).append(piece.id)
    words = "; ".join(f"{', '.join(ids)}: {name}" for name, ids in named.items())
    return section("Names", [Paragraph(f"{words}.")] if named else [])


def _turn_sections(view: View) -> list[Paragraph]:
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


def _choices_to_write(view: View) -> list[Paragraph]:
    """Give each open choice that is yet to be made a blank, after its options."""
    table, entries = view.table, []
    for name, choice in table.scenario.choices.items():
        if choice.secret or name in table.choices or name in view.choices or not choice.by:
            continue
        options = [offer.choices[name].word for offer in view.offers] if choice.is_place else choice.options(table)
        words = f"{choice.title(name, table.scenario.roles)}: {listed(dict.fromkeys(options), 'or')}."
        entries += [Paragraph(capitalised(words)), Paragraph(f"Chosen: {_BLANK}", roomy=True, role="write-in")]
    return entries


def undecided(view: View) -> View:
    """Take the models out of reserve, but for those that a rule keeps there by name."""
    if not view.zones_only:
        return view
    models = [piece for piece in view.table.pieces.values() if piece.kind == "model"]
    table = view.table.with_pieces(replace(model, reserve=False) for model in models)
    forced = _find_barred(table) - _find_barred(view.table)
    return replace(view, table=table.with_pieces(replace(model, reserve=model.id in forced) for model in models))


def _may_hold_back(team: Sequence[Piece], table: Table) -> bool:
    """Whether no rule would object to the last of its deployed models starting in reserve."""
    if not (deployed := [model for model in team if model.deployed and not model.exempt]):
        return False
    model = deployed[-1]
    held = table.with_pieces([replace(model, reserve=True)])
    rules = [rule for rule in table.scenario.rules if rule.severity != "generate-only"]
    return not any(finding.pieces == (model.id,) for rule in rules for finding in rule.violations(held))


def _find_barred(table: Table) -> set[str]:
    """Find the pieces that break a rule each by itself, wherever they stand."""
    return {finding.pieces[0] for finding in table.list_errors() if len(finding.pieces) == 1}


def rosters(view: View) -> list[Listing]:
    """List the models of each side that has a team file. A column that says nothing in this game is left out."""
    listings, usual = [], view.table.game.team
    cost, gear = capitalised(usual.cost), f"Gear {usual.cost}"
    names = ("Id", "Name", "Rank", "Base", cost, gear, "Keywords", "Skills", "Rewards")
    only_if_used = names if view.table.scenario.has_own_game else (gear, "Rewards")
    for side in (side for side in view.table.scenario.roles if side in view.teams):
        team, models = view.teams[side], models_of(view.table, side)
        facts = [counted(len(models), "model")]
        if any(model.eb is not None or model.gear_cost for model in models):
            facts.append(f"{eb_spent(models)} {usual.cost}")
        if usual.street_cred:
            facts.append(f"Street Cred {team.street_cred}")
        heading = f"{role_title(side)}: {team.name} ({', '.join(facts)})"
        heading += f". Rewards: {team.rewards}" if team.rewards else ""
        rows = [_row(model, usual.ranks) for model in models]
        shown = [n for n, name in enumerate(names) if name not in only_if_used or any(row[n] for row in rows)]
        columns, *cells = (tuple(row[n] for n in shown) for row in (names, *rows))
        listings.append(Listing(heading, columns, cells))
    return listings


def _row(model: Piece, ranks: Collection[str]) -> tuple[str, ...]:
    # Bases are sold in millimetres, whatever the table is measured in.
    sides = [model.form.diameter] if model.form.diameter else model.form.extent.tolist()
    return (
        model.id,
        model.name or "",
        ", ".join(role_title(rank) for rank in ranks if rank in model.tags),
        " \N{MULTIPLICATION SIGN} ".join(f"{in_unit(side, 'mm', 1):g}" for side in sides) + " mm",
        ", ".join(filter(None, ("" if model.eb is None else str(model.eb), "free" if model.free else ""))),
        str(model.gear_cost or ""),
        ", ".join(tag for tag in model.tags if tag not in ranks),
        ", ".join(f"{skill} {level}" for skill, level in model.skills),
        model.rewards or "",
    )
