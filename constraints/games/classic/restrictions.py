"""What the tables forbid in a force, and the verdict of `force check`. Of two readings, the stricter is a warning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...checking.checker import Violation
from ...errors import Message, Syntax
from ...grouping import grouped
from ...rules.base import Finding, error_rule, warning_rule
from ...words import counted, listed, listed_briefly
from .forces import Figure, Force, Group, plain_number
from .price_list import PriceEntry

_Numbers = tuple[float, float] | tuple[None, None]  # what was found, and the limit


def force_findings(force: Force, priced: bool = True) -> list[Finding]:
    """Check a force, errors first. One that is not `priced` is held to the restrictions alone."""
    findings = [*_within_budget(force), *_all_priced(force)] if priced else []
    findings += [*_one_user(force), *_one_chief(force)]
    for group in force.groups:
        findings += [*_comms_for_all(group), *_find_leaderless(group), *_loners_apart(group)]
        for figure in group.figures:
            findings += [*_forbidden_gear(figure, force), *_within_slots(figure), *_skills_allowed(figure, force)]
            findings += _useless_gear(figure)
        findings += [finding for figure in group.figures for finding in _ammunition_has_weapon(figure, group)]
    return sorted(findings, key=lambda finding: finding.rule.severity != "error")


def _error(rule: str, figures: Sequence[Figure], text: str, advice: str, numbers: _Numbers = (None, None)) -> Finding:
    ids = tuple(figure.id for figure in figures)
    return Finding(error_rule(rule), ids, text, *numbers, is_length=False, advice=advice)


def _warning(rule: str, figures: Sequence[Figure], text: str, advice: str, numbers: _Numbers = (None, None)) -> Finding:
    return replace(_error(rule, figures, text, advice, numbers), rule=warning_rule(rule))


def _names(entries: Sequence[PriceEntry]) -> str:
    return listed(dict.fromkeys(entry.name for entry in entries))


def _who(figures: Sequence[Figure]) -> str:
    return listed_briefly([figure.title for figure in figures], 4)


def _within_budget(force: Force) -> Iterator[Finding]:
    if force.budget is not None and force.cost > force.budget:
        text = f"{force.name or 'The force'} costs {force.cost} points and may cost at most {force.budget}."
        advice = f"Take away {plain_number(force.cost - force.budget)} or more."
        yield _error("budget", (), text, advice, (force.cost, force.budget))


def _all_priced(force: Force) -> Iterator[Finding]:
    uses = ((item.entry.name, figure) for figure in force.figures for item in force.items(figure) if item.each is None)
    for name, figures in grouped(uses).items():
        text = f"{name} is unpriced: the tables give no cost for it that can be read. It is used by {_who(figures)}."
        yield _error("unpriced", figures, text, f"Add its cost from your own book, as in costs: {{{name}: 10}}.")


def _one_user(force: Force) -> Iterator[Finding]:
    for entry in dict.fromkeys(entry for figure in force.figures for entry in figure.having("one-user")):
        users = [figure for figure in force.figures if entry in figure.gear]
        if (number := sum(figure.count for figure in users)) > 1:
            text = f"{number} figures have a {entry.name}, and a gang may have only 1 who does: {_who(users)}."
            yield _error("one-knife-thrower", users, text, "Take it from all but one.", (number, 1))


def _one_chief(force: Force) -> Iterator[Finding]:
    chiefs = [figure for figure in force.figures if figure.having("highest")]
    if (number := sum(figure.count for figure in chiefs)) > 1:
        text = f"The force has {number} Gang Leaders, and a gang should have 1: {_who(chiefs)}."
        yield _warning("gang-leader", chiefs, text, "Make the others Leaders.", (number, 1))
    elif chiefs:
        humans = [figure for figure in force.figures if figure.profile.kind == "human"]
        if better := [figure for figure in humans if figure.profile.grade > chiefs[0].profile.grade]:
            text = f"{chiefs[0].title} is the Gang Leader and should have the highest quality, unlike {_who(better)}."
            yield _warning("gang-leader", [*chiefs, *better], text, "Raise its profile.")


def _comms_for_all(group: Group) -> Iterator[Finding]:
    without = [figure for figure in group.figures if not figure.having("comms")]
    if without and len(without) < len(group.figures):
        have = group.size - sum(figure.count for figure in without)
        text = f"Comms Units are for a whole group, but in {group.name} only {have} of {group.size} figures have one."
        advice = f"Give one to {_who(without)}, or take them all away."
        yield _error("comms-for-all", without, text, advice, (have, group.size))


def _find_leaderless(group: Group) -> Iterator[Finding]:
    if group.size > 1 and not any(figure.leads for figure in group.figures):
        text = f"{group.name} has {group.size} figures and no leader."
        advice = "Add Leader or Sub-Leader to the gear of one."
        yield replace(_warning("group-led", group.figures, text, advice), unfinished=True)


def _loners_apart(group: Group) -> Iterator[Finding]:
    if group.size > 1 and (loners := [figure for figure in group.figures if figure.having("loner")]):
        text = f"{_who(loners)} should fight as an individual, and is one of {group.size} in {group.name}."
        yield _warning("hero-alone", loners, text, "Give each Hero a group of its own.")


def _ammunition_has_weapon(figure: Figure, group: Group) -> Iterator[Finding]:
    """Warn of ammunition with no weapon. It is no error, as a figure might carry it for a comrade."""
    for entry in (entry for entry in dict.fromkeys(figure.gear) if entry.needs):
        users = [other for other in group.figures if any(name in _with_built_in(other) for name in entry.needs)]
        if figure not in users:
            text = f"{figure.title} has {entry.name} and no {listed(entry.needs, 'or')} to fire it."
            advice = f"Give it to {users[0].title}." if users else "Add the weapon, or take the ammunition away."
            yield (_warning if users else _error)("ammunition-needs-weapon", [figure], text, advice)


def _with_built_in(figure: Figure) -> set[str]:
    return {entry.name for entry in figure.gear} | set(figure.profile.built_in)


def _forbidden_gear(figure: Figure, force: Force) -> Iterator[Finding]:
    if (kit := figure.having("medics-only")) and not figure.having("medic"):
        text = f"{figure.title} has a {_names(kit)}, which is for medics only."
        yield _error("medics-only", [figure], text, "Add Medic to its gear, or use a First Aid Kit.")
    if (arms := figure.having("military-only")) and not (force.military or force.assumed("military", figure)):
        text = f"{figure.title} has a {_names(arms)}, which is for the military only."
        advice = Message("Take it away", Syntax(", or add military: true if the force is"), ".")
        yield _error("military-only", [figure], text, advice)
    if (arms := figure.having("characters-only")) and not force.assumed("character", figure):
        text = f"{figure.title} has a {_names(arms)}, which is for characters only."
        advice = f"Give it to one of these, which we take to be characters: {', '.join(force.counted_as('character'))}."
        yield _error("characters-only", [figure], text, advice)
    if (shield := figure.having("shield")) and (arms := force.assumed("two-handed", figure)):
        text = f"{figure.title} has a {_names(shield)}, so it cannot use a two-handed weapon: {_names(arms)}."
        yield _error("shield-and-two-handed", [figure], text, "Take one away. (We assume which take two hands.)")


def _useless_gear(figure: Figure) -> Iterator[Finding]:
    for weapon in (entry for entry in dict.fromkeys(figure.gear) if entry.fires and not figure.having(entry.fires)):
        text = f"{figure.title} has a {weapon.name} and no {weapon.fires} for it."
        yield _warning("weapon-needs-ammunition", [figure], text, "Add some.")
    if (mount := figure.having("for-heavy")) and not figure.having("heavy"):
        text = f"{figure.title} has a {_names(mount)}, which is for a heavy weapon, and none to put on it."
        yield _warning("bipod-needs-heavy-weapon", [figure], text, "Take it away.")
    arms = [entry for entry in figure.gear if entry.kind == "ranged"]
    if arms and figure.profile.kind == "creature" and figure.profile.shoot is None:
        text = f"{figure.title} has no Shoot stat, so it cannot use its {_names(arms)}."
        yield _warning("cannot-shoot", [figure], text, "Take it away.")


def _within_slots(figure: Figure) -> Iterator[Finding]:
    """Check what a figure carries. Equipment takes a pack; whether each kind of ammunition does is not said."""
    slots, packs = figure.profile.weapon_slots, figure.profile.packs
    if slots is not None and (weapons := sum(entry.is_weapon for entry in figure.gear)) > slots:
        text = f"{figure.title} has {weapons} weapons and {counted(slots, 'weapon slot')}."
        yield _error("weapon-slots", [figure], text, f"Take {weapons - slots} away.", (weapons, slots))
    packed = [entry for entry in figure.gear if not entry.is_a("packless")]
    equipment = sum(entry.kind == "equipment" for entry in packed)
    stores = {entry.name for entry in packed if entry.kind == "ammunition"} - set(figure.profile.built_in)
    if packs is not None and (needed := equipment + len(stores)) > packs:
        certain = equipment > packs
        needed, reading = (equipment, "") if certain else (needed, ", if each kind of ammunition takes one,")
        text = f"{figure.title} needs {needed} packs{reading} and has {counted(packs, 'equipment slot')}."
        advice = f"Take {needed - packs} away."
        yield (_error if certain else _warning)("equipment-slots", [figure], text, advice, (needed, packs))


def _skills_allowed(figure: Figure, force: Force) -> Iterator[Finding]:
    for deal in (deal for deal in force.deals(figure) if deal.cost):
        if (number := sum(map(deal.covers, figure.gear))) > deal.most:
            text = f"{figure.title} has {number} {listed(deal.entries, 'or')} skills and may have at most {deal.most}."
            yield _error("skill-limit", [figure], text, f"Take {number - deal.most} away.", (number, deal.most))


@dataclass(frozen=True)
class ForceVerdict:
    """The result of checking a force, errors first. A violation's `pieces` are ids of figures, such as `Alpha #2`."""

    force: Force
    violations: tuple[Violation, ...]

    @property
    def legal(self) -> bool:
        return not any(violation.severity == "error" for violation in self.violations)

    def as_dict(self) -> dict[str, Any]:
        force = self.force
        groups = [
            {"name": group.name, "cost": force.cost_of(*group.figures), "figures": list(map(self._bill, group.figures))}
            for group in force.groups
        ]
        violations = [violation.as_dict() for violation in self.violations]
        totals = {"cost": force.cost, "budget": force.budget}
        return {"legal": self.legal, "violations": violations, **totals, "groups": groups}

    def _bill(self, figure: Figure) -> dict[str, Any]:
        items = []
        for item in self.force.items(figure):
            cost = None if item.each is None else plain_number(item.cost)
            items.append({"name": item.entry.name, "count": item.count, "cost": cost})
        return {"id": figure.id, "count": figure.count, "cost": self.force.cost_of(figure), "items": items}


def check_force(force: Force) -> ForceVerdict:
    """Judge a force by the game's tables."""
    violations = (
        Violation(f.rule.id, f.rule.severity, f.pieces, f.measured, f.required, f"{f.text} {f.advice}")
        for f in force_findings(force)
    )
    return ForceVerdict(force, tuple(violations))
