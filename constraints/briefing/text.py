"""A scenario's briefing, worked out for one table and its teams."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..model.table import Table
from ..views import View
from ..words import agreeing, listed, role_title
from .placeholders import fill_placeholders
from .spec import RollOff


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


def briefing_of(view: View, about_teams: Iterable[str] = ()) -> Briefing:
    """Work out a scenario's briefing for a view. A section with nothing to say is left out."""
    table, script = view.table, view.table.scenario.briefing

    def worked_out(lines: Iterable[str]) -> tuple[str, ...]:
        return tuple(fill_placeholders(line, table, view.choices) for line in lines)

    kinds = {piece.kind for piece in table.placed()}
    terrain_rules = {**table.game.terrain_rules, **table.scenario.terrain_rules}
    terrain = [line for kind, lines in terrain_rules.items() if kind in kinds for line in lines]
    ending = worked_out(script.win)
    sections = (
        Section("Teams and roles", (*worked_out(script.before), *_roll_off(view), *about_teams)),
        Section("Setup", view.steps, numbered=True),
        Section(
            "Control" if "Control" in table.game.first_turn else "First turn",
            (control_words(table),) if table.scenario.control else (),
        ),
        Section("Reserves", worked_out(script.reserves)),
        Section("Special rules", worked_out(script.rules)),
        Section("Terrain rules" if table.scenario.has_own_game else "Optional terrain rules", worked_out(terrain)),
        Section("Winning", (*ending, *worked_out(script.scoring))),
        Section("Consequences", worked_out(script.consequences)),
        Section("Rulings" if table.scenario.typed else "Our rulings", worked_out(script.rulings)),
    )
    return Briefing(tuple(section for section in sections if section.lines), ending)


def _roll_off(view: View) -> Iterator[str]:
    if roll := view.table.scenario.roll_off:
        yield _how_to_roll(roll, view.table)
    yield from view.roll_off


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
    roles = table.scenario.roles
    if not table.scenario.control:
        return ""
    start = roles.index(table.scenario.control)
    first, *others = (role_title(role) for role in roles[start:] + roles[:start])
    order = "".join(f", then {role}" for role in others) if len(others) > 1 else ""
    return f"{agreeing(first, table.game.first_turn)}{order}."
