"""The words beside the map: who deploys where, what starts off the table, what is chosen, secrets and rosters."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ...constraints.briefing import budget_of, control_words
from ...constraints.grouping import grouped
from ...constraints.model.briefing_spec import open_places
from ...constraints.model.pieces import GONK, LEADER, Piece
from ...constraints.model.scenario import Choice, FaceDown
from ...constraints.model.table import Table
from ...constraints.model.teams import eb_spent, models_of, unpriced
from ...constraints.rules.base import Rule
from ...constraints.rules.zones import Touching
from ...constraints.views import PUBLIC, REFEREE, View
from ...constraints.words import capitalised, counted, keyword, listed, plural, possessive, role_title, the_role
from ...geometry.lengths import in_unit
from ..drawing.palette import livery_of
from ..map.ground import OFFER, place_strokes, zone_swatch
from ..map.zones import Marked, MarkedGround
from ..pages.columns import SWATCH, Listing, Paragraph, numbered, paragraphs, section
from .tape_text import id_runs, length_sentences

_BLANK = "_" * 12


def rules_of_play(view: View, ground: MarkedGround) -> list[Paragraph]:
    """List how to deploy, what is chosen, and the secrets."""
    start = [*_choices(view, ground), *_choices_to_write(view), *_withheld(view), *_raised_models(view.table)]
    heading, first = ("Set up in this order", _steps(view)) if view.due else ("Deploy", _deployment(view, ground))
    told = [place for place in ground.places if place.words]
    places = [Paragraph(capitalised(f"{one.name}: {one.words}"), place_strokes(one, SWATCH.outline)) for one in told]
    return [
        *section(heading, [*first, *start]),
        *section("Marked ground", places),
        *section("Secrets: settle them before the game", _to_make_up(view) if view.secrets_blank else []),
        *section("Secrets: keep this sheet to yourself", [] if view.viewer == PUBLIC else _own(view)),
    ]


def workings(view: View, prose: str) -> list[Paragraph]:
    """List what the map rests on: its lengths, also those that this `prose` names, and how it was generated."""
    table = view.table
    lines = length_sentences(view.offers[0] if view.offers else table, prose)
    if any(table.foot(piece) for piece in table.placed()):
        lines.append("Our ruling: setup distances are measured flat, whatever the heights.")
    lines += ["Streets are a guide to the layout, with no part in the rules."] if view.streets else []
    return about_the_map(view, lines)


def about_the_map(view: View, lines: Sequence[str] = ()) -> list[Paragraph]:
    """List these lines, and the flags that make the table again. A view that may not know the seed has none."""
    again = f"Not needed for play: to print this table again, run battlespace generate with --seed {view.seed}"
    return section("About the map", paragraphs([*lines, " ".join([again, *view.flags]) if view.flags else ""]))


def _word_briefly(rule: Rule, table: Table, subject: str) -> str:
    """Word a rule under the name of the side that it binds, which is then not said again."""
    return capitalised(re.sub(rf"(?i)^each {re.escape(subject)} must (be |start (?=on))?", "", rule.sentence(table)))


def _sides_bound(marked: Marked, table: Table) -> set[str]:
    """Find the sides whose deployment a rule is about: by the ground that it marks, or by where models stand."""
    rule, pieces = marked.rule, marked.rule.pieces
    if marked.sides or "model" not in pieces.kind or not (pieces.deployed or pieces.on_or_in):
        return marked.sides
    return set(rule.pieces.side or table.scenario.roles)


def _own_placing(ground: MarkedGround) -> list[Paragraph]:
    words = ["Players place their own models."]
    if any(marked.in_words for marked in ground.rules):
        words.append("Measure from other models as you deploy.")
    if ground.unbound & ground.zones.keys():
        words.append("A zone is only for the models that its rule names.")
    return [Paragraph(" ".join(words))]


def _deployment(view: View, ground: MarkedGround) -> list[Paragraph]:
    table = view.table
    roles, entries = table.scenario.roles, _own_placing(ground) if view.zones_only else []
    bound = [(marked.rule, _sides_bound(marked, table)) for marked in ground.rules]
    # Players get the stricter reading alone. Other warnings for a side with a rule of its own are left to `check`.
    stricter = [rule.pieces for rule, _ in bound if isinstance(rule, Touching) and rule.severity == "warning"]
    bound = [(rule, sides) for rule, sides in bound if rule.severity == "warning" or rule.pieces not in stricter]
    strict = [sides for rule, sides in bound if rule.severity == "error"]
    bound = [(rule, sides) for rule, sides in bound if rule.severity == "error" or sides not in strict]
    for side in roles:
        team = models_of(table, side)
        swatch = zone_swatch(SWATCH.outline, livery_of(side, roles)) if side in ground.zones else ()
        title = role_title(side) + (f" ({view.teams[side].name})" if side in view.teams else "")
        title += "" if side in table.stand_ins else f": {counted(len(team), 'model')}"
        subject = f"{side.replace('-', ' ')} model"
        said = [_word_briefly(rule, table, subject) for rule, sides in bound if sides == {side}]
        if not any(side in sides for _, sides in bound) and any(model.deployed for model in team):
            said.append("No rule gives this side a zone.")
        said += _reserves(team, side in table.stand_ins, view)
        said += _ranks_and_points(team, side, view) if table.scenario.has_own_game else []
        entries += [Paragraph(title, swatch, bold=True, indented=True)] if team or said else []
        entries += [Paragraph(" ".join(said), indented=True)] if said else []
    if shared := [_word_briefly(rule, table, "model") for rule, sides in bound if len(sides) > 1]:
        title = "Both sides" if len(roles) == 2 else "All sides"
        entries += [Paragraph(title, bold=True, indented=True), Paragraph(" ".join(shared), indented=True)]
    return entries


def _reserves(team: Sequence[Piece], is_assumed: bool, view: View) -> list[str]:
    """Say which of a side's models do not start in its zone."""
    said, reserve = [], [model for model in team if model.reserve]
    if team and not any(model.deployed for model in team):
        said.append(f"All start in reserve{'' if is_assumed else f': {_roll(team)}'}.")
    elif reserve:
        said.append(f"In reserve: {_roll(reserve)}.")
    if view.zones_only and _may_hold_back(team, view.table):
        said.append(f"The player chooses which {'others' if reserve else 'models'} start in reserve.")
    if exempt := [model.id for model in team if model.exempt]:
        said.append(f"Special deployment, by its own card: {listed(exempt)}.")
    return said


def _ranks_and_points(team: Sequence[Piece], side: str, view: View) -> list[str]:
    """Say which models have each rank, as the map marks only two, and what the side may cost."""
    usual, words = view.table.game.team, []
    for rank in usual.ranks:
        if ids := [model.id for model in team if rank in model.tags]:
            name = plural(role_title(rank)) if len(ids) > 1 else role_title(rank)
            words.append(f"{name}: {len(ids) if view.zones_only else id_runs(ids)}.")
    if budget := budget_of(view):
        most = f"{budget + view.table.scenario.extra_eb.get(side, 0)} {usual.cost}"
        words.append(f"May cost {most}." if unpriced(team) else f"Costs {eb_spent(team)} of {most}.")
    return words


def _roll(models: Sequence[Piece]) -> str:
    """Word some models: `a1 (Leader) and a2; Gonks a3 and a4`."""
    gonks = [model.id for model in models if GONK in model.tags]
    others = [f"{one.id} (Leader)" if LEADER in one.tags else one.id for one in models if GONK not in one.tags]
    rabble = f"Gonk{'s' if len(gonks) > 1 else ''} {listed(gonks)}" if gonks else ""
    return "; ".join(filter(None, [listed(others), rabble]))


def _choices(view: View, ground: MarkedGround) -> list[Paragraph]:
    """Say who starts, and what is chosen, but for the places that the zones show."""
    table, lines = view.table, [control_words(view.table)]
    made = {**{name: feature.word for name, feature in table.choices.items()}, **view.choices}
    zoned = {word for marked in ground.rules if marked.sides for word in marked.rule.words_used()}
    for name, choice in ((name, choice) for name, choice in table.scenario.choices.items() if name in made):
        others = {key: way for key, way in table.choices.items() if key != name}
        if name not in table.choices or view.due or zoned.isdisjoint(open_places(replace(table, choices=others))):
            words = called(name, table)
            chooser = f", chosen by {the_role(choice.by)}" if choice.by and choice.by not in keyword(words) else ""
            lines.append(capitalised(f"{words}: {made[name]}{chooser}."))
    return paragraphs(lines)


def _raised_models(table: Table) -> list[Paragraph]:
    """List the models whose place a view from above does not show."""
    groups: dict[str, list[Piece]] = {}
    for model in (piece for piece in table.placed() if piece.kind == "model" and piece.supports):
        floor = table.pieces[model.supports[0]].floor_at(model.level)
        above = f"On {f'floor {floor}' if floor else 'top'} of {listed(model.on_top_of)}"
        groups.setdefault(f"Inside {model.inside}" if model.inside else above, []).append(model)
    return [Paragraph(f"{where}: {_roll(models)}.") for where, models in groups.items()]


def unlabelled_places(pieces: Sequence[Piece], table: Table) -> list[Paragraph]:
    """Give the places of the pieces whose labels found no room."""
    spots = [f"{p.id} at {', '.join(f'{in_unit(n, table.units, 1):g}' for n in p.at)}" for p in pieces if p.at]
    return section("No room for the full label", [Paragraph(f"{'; '.join(spots)}.")] if spots else [])


def model_names(table: Table) -> list[Paragraph]:
    """List the models' names by their ids."""
    named = grouped((piece.name, piece.id) for piece in table.pieces.values() if piece.name and piece.kind == "model")
    words = "; ".join(f"{', '.join(ids)}: {name}" for name, ids in named.items())
    return section("Names", [Paragraph(f"{words}.")] if named else [])


def _steps(view: View) -> list[Paragraph]:
    """Number the steps. The next one is named only once the players have begun."""
    due = [Paragraph(f"Next: {view.due.text}")] if view.due and view.has_begun else []
    offer = [Paragraph("A zone on offer", [(SWATCH.outline, OFFER)])] if view.offers else []
    return [*_teams(view), *numbered(view.steps), *due, *offer]


def _teams(view: View) -> list[Paragraph]:
    """Name each side's team, or leave a blank for who takes that role."""
    entries = []
    for role in view.table.scenario.roles:
        size, team = counted(len(models_of(view.table, role)), "model"), view.teams.get(role)
        size += " assumed" if role in view.table.stand_ins else ""
        words = f"{role_title(role)} ({size}): {team.name if team else _BLANK}"
        entries.append(Paragraph(words, roomy=not team, role="panel" if team else "write-in"))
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


def called(name: str, table: Table) -> str:
    """Word a choice as a sheet names it."""
    choice = table.scenario.choices.get(name)
    if choice and choice.called:
        return choice.called
    return (f"{possessive(the_role(choice.by))} {name}" if choice and choice.by else name).replace("-", " ")


def _secret_choices(view: View) -> dict[str, Choice]:
    return {name: choice for name, choice in view.table.scenario.choices.items() if choice.secret}


def _may_know(view: View, knowers: tuple[str, ...]) -> bool:
    return view.viewer in (REFEREE, *knowers)


def _among(choice: Choice, table: Table) -> str:
    if choice.among_pieces and table.has_stand_ins(choice.among_pieces):
        return f"any {choice.among_pieces.noun(table)}"
    options = choice.options(table)
    return f"one of {id_runs(options)}" if choice.among_pieces else listed(options, "or")


def _withheld(view: View) -> list[Paragraph]:
    """Name the secrets that are not on this viewer's sheet."""
    choices = _secret_choices(view).items()
    unknown = [name for name, choice in choices if name not in view.secrets and not _may_know(view, choice.knowers)]
    words = listed(called(name, view.table) for name in unknown)
    return [Paragraph(f"Secret, and not on this sheet: {words}.")] if unknown and not view.secrets_blank else []


def _own(view: View) -> list[Paragraph]:
    table = view.table
    entries = paragraphs(capitalised(f"{called(name, table)}: {told}.") for name, told in sorted(view.secrets.items()))
    for name, choice in _secret_choices(view).items():
        if name not in view.secrets and _may_know(view, choice.knowers):
            among = "" if choice.overlap_of else f" ({_among(choice, table)})"
            words = f"{called(name, table)}{among}: {_BLANK}"
            entries.append(Paragraph(capitalised(words), roomy=True, role="write-in"))
    seen = [hidden for hidden in table.scenario.face_down if _may_know(view, hidden.known_to)]
    markers: dict[str, Piece] = {piece.id: piece for hidden in seen for piece in table.select(hidden.pieces)}
    if known := [f"{piece.id} is {piece.value}" for piece in markers.values() if piece.value is not None]:
        entries.append(Paragraph(f"Face down: {listed(known)}."))
    if missing := [f"{piece.id}______" for piece in markers.values() if piece.value is None]:
        entries.append(Paragraph(f"Face down: {' '.join(missing)}", roomy=True, role="write-in"))
    return entries


def _to_make_up(view: View) -> list[Paragraph]:
    table, sentences = view.table, []
    for name, choice in _secret_choices(view).items():
        if choice.overlap_of:
            parts = listed(called(part, table) for part in choice.overlap_of)
            sentences.append(f"{called(name, table)} is where {parts} overlap.")
        else:
            who = the_role(choice.by) if choice.by else "someone who is not playing"
            sentences.append(f"{who} writes down {called(name, table)} in secret: {_among(choice, table)}.")
    sentences += [_dealing(hidden, table) for hidden in table.scenario.face_down if table.select(hidden.pieces)]
    return [Paragraph(capitalised(sentence)) for sentence in sentences]


def _dealing(hidden: FaceDown, table: Table) -> str:
    ids = id_runs([piece.id for piece in table.select(hidden.pieces)])
    if not hidden.known_to:
        return f"shuffle the markers {ids} face down. Nobody looks at them."
    who = listed(map(the_role, hidden.known_to), "or")
    return f"{who} lays the markers {ids} face down, and writes down in secret which has which value."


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
