"""A scenario's briefing, worked out for one table, with what it says of the teams."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from .checking.checker import finale_findings
from .model.briefing_spec import RollOff, fill_placeholders
from .model.table import Table
from .model.teams import eb_spent, models_of, unpriced
from .rules.base import Rule
from .views import View
from .words import agreeing, capitalised, counted, listed, plural, role_title

INVENTED = "Invented by Battlespace"  # how the source of an invented scenario starts


@dataclass(frozen=True)
class Section:
    heading: str
    lines: tuple[str, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Briefing:
    """A briefing for one table. `ending` says how the game is won in up to three lines, which the sections detail."""

    sections: tuple[Section, ...]
    ending: tuple[str, ...]


def briefing_of(view: View, about_teams: Iterable[str] = (), kinds: Collection[str] = ()) -> Briefing:
    """Work out a scenario's briefing for a view. Its terrain rules are for the `kinds` given, or those placed."""
    table, script = view.table, view.table.scenario.briefing

    def worked_out(lines: Iterable[str]) -> tuple[str, ...]:
        return tuple(fill_placeholders(line, table, view.choices) for line in lines)

    kinds = kinds or {piece.kind for piece in table.placed()}
    terrain_rules = {**table.game.terrain_rules, **table.scenario.terrain_rules}
    terrain = [line for kind, lines in terrain_rules.items() if kind in kinds for line in lines]
    ending, ruled = worked_out(script.win), _own_rules(view.offers[0] if view.offers else table)
    rulings = dict.fromkeys(capitalised(rule.ruling) for rule in ruled if rule.ruling)
    how_to_roll = [_how_to_roll(table.scenario.roll_off, table)] if table.scenario.roll_off else []
    first_turn = "Control" if "Control" in table.game.first_turn else "First turn"
    sections = (
        Section("Teams and roles", (*worked_out(script.before), *how_to_roll, *view.roll_off, *about_teams)),
        Section("Setup", view.steps, numbered=True),
        Section("Placement rules", _placement_rules(view)),
        Section(first_turn, (control_words(table),) if table.scenario.control else ()),
        Section("Reserves", worked_out(script.reserves)),
        Section("Special rules", worked_out(script.rules)),
        Section("Terrain rules" if table.scenario.has_own_game else "Optional terrain rules", worked_out(terrain)),
        Section("Winning", (*ending, *worked_out(script.scoring))),
        Section("Consequences", worked_out(script.consequences)),
        Section("Rulings" if table.scenario.typed else "Our rulings", (*rulings, *worked_out(script.rulings))),
    )
    return Briefing(tuple(section for section in sections if section.lines), ending)


def _own_rules(table: Table) -> list[Rule]:
    """List the rules that bind players, less those of the whole game."""
    return [rule for rule in table.scenario.rules if rule.severity != "generate-only" and rule not in table.game.rules]


def _placement_rules(view: View) -> tuple[str, ...]:
    """Word the rules of a user's own scenario, whose steps may not. The steps of ours say all their rules."""
    table = view.table
    if not table.scenario.typed or (table.scenario.source or "").startswith(INVENTED):
        return ()
    lines = [rule.sentence(table) for rule in _own_rules(table)]
    for offer in view.offers[:1]:  # a rule that waits for a choice can be worded only for one way of making it
        picked = listed(way.name for name, way in offer.choices.items() if name not in table.choices)
        waiting = (rule for rule in _own_rules(offer) if rule not in table.scenario.rules)
        lines += [f"If {picked} is picked, for example: {rule.sentence(offer)}" for rule in waiting]
    return tuple(dict.fromkeys(lines))


def _how_to_roll(roll: RollOff, table: Table) -> str:
    bonus = f" plus its {roll.bonus_words(table.game.team.leader)}" if roll.add else ""
    die = table.game.dice[roll.die]
    extremes = "Crits, Fumbles" if die.called else f"Each 1, each {die.faces}"
    again = f"{extremes} and ties are" if roll.reroll else "Ties are"
    sentences = [f"Roll-off: each team rolls {table.game.die_words(roll.die)}{bonus}."]
    if roll.instead:
        keywords = listed((word.title() for word in roll.instead.keywords), "or")
        sentences.append(f"A team with any {keywords} model uses {table.game.die_words(roll.instead.die)} as its die.")
    sentences.append(f"{again} rolled again.")
    roles = [role_title(role) for role in roll.order or table.scenario.roles]
    if roll.may_swap:
        sentences.append(f"The highest total chooses a role: {listed(roles, 'or')}.")
    elif len(roles) == 2:
        sentences.append(f"Higher total: {roles[0]}. Lower total: {roles[1]}.")
    else:
        sentences.append(f"From the highest total down: {', '.join(roles)}.")
    return " ".join(sentences)


def control_words(table: Table) -> str:
    """Say who acts first. It is empty where the scenario does not say."""
    roles = table.scenario.roles
    if not table.scenario.control:
        return ""
    start = roles.index(table.scenario.control)
    first, *others = (role_title(role) for role in roles[start:] + roles[:start])
    order = "".join(f", then {role}" for role in others) if len(others) > 1 else ""
    return f"{agreeing(first, table.game.first_turn)}{order}."


def about_teams(view: View) -> list[str]:
    """Say who the teams are, and what they may cost."""
    finale = (finding.text for finding in finale_findings(view.table, view.teams))
    return [*_team_lines(view), *finale, *_budget_lines(view.table, budget_of(view))]


def budget_of(view: View) -> int | None:
    """Return each team's budget. A built-in game is played at several sizes, so its usual one binds nobody."""
    return view.eb or (view.table.game.team.eb if view.table.scenario.has_own_game else 0) or None


def _team_lines(view: View) -> Iterator[str]:
    table, usual = view.table, view.table.game.team
    for role in table.scenario.roles:
        models = models_of(table, role)
        if team := view.teams.get(role):
            facts = [counted(len(models), "model")]
            facts += [f"{eb_spent(models)} {usual.cost}"] if eb_spent(models) and not unpriced(models) else []
            facts += [f"Street Cred {team.street_cred}"] if usual.street_cred else []
            yield f"{role_title(role)}: {team.name} ({', '.join(facts)})."
        elif table.scenario.has_own_game and role not in table.stand_ins:
            tags = Counter(tag for model in models for tag in model.tags)
            ranks = [(tags[rank], role_title(rank)) for rank in usual.ranks if tags[rank]]
            if words := listed(f"{number} {plural(rank) if number > 1 else rank}" for number, rank in ranks):
                yield f"{role_title(role)}: {counted(len(models), 'model')}, with {words}."


def _budget_lines(table: Table, budget: int | None) -> Iterator[str]:
    extras, unit = table.scenario.extra_eb.items(), table.game.team.cost
    if budget is None:
        yield from (f"{role_title(role)} has {extra} {unit} more to spend." for role, extra in extras)
    else:
        more = "".join(f"; {role_title(role)} {budget + extra} {unit} ({extra} extra)" for role, extra in extras)
        yield f"Budget: {budget} {unit} a team{more}."
