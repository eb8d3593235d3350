"""A classic table in words: each force's cost and verdict, the opening shots, and the way to the centre."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby

from ....constraints.games.classic.checker import ClassicSetup, ClassicVerdict, FirstTurn, March, forces_of
from ....constraints.games.classic.forces import Figure, Force, Item, plain_number
from ....constraints.games.classic.price_list import Profile
from ....constraints.games.classic.restrictions import ForceVerdict
from ....constraints.words import counted, listed, role_title
from ....scenarios.games.classic.force_file import load_tables
from ...sections.tape_text import id_runs, length_sentences
from ...terminal.verdict import headline, play_text, remarks, severity_counts, violation_line


def shot_lines(opening: FirstTurn) -> list[str]:
    """Word a line for each figure that has a shot: `a1, Assault Rifle: d2 at 71 cm`."""
    table, lines = opening.table, []
    for (shooter, weapon), shots in groupby(opening.shots, lambda shot: (shot.shooter.id, shot.mode.name)):
        targets = (f"{s.target.id} at {table.length(s.gap)}{' (short range)' if s.short else ''}" for s in shots)
        lines.append(f"{shooter}, {weapon}: {listed(targets)}")
    return lines


def shot_remarks(opening: FirstTurn) -> Iterator[str]:
    """Say if there are no opening shots, and name any figures whose ranges cannot be checked."""
    if not opening.shots:
        yield "none known" if opening.unknown else "none: nobody has a rival both in sight and in range"
    if ids := [model.id for model in opening.unknown]:
        yield f"no gear is given for {id_runs(ids)}, so their ranges are not checked"


def march_words(opening: FirstTurn) -> dict[str, str]:
    """Word the way to the centre of each side that has figures on the table."""
    present = {model.side for model in opening.models}
    return {side: _word_march(marches, opening) for side, marches in opening.marches.items() if side in present}


def _word_march(marches: list[March], opening: FirstTurn) -> str:
    if not marches:
        return "no way without crossing terrain"
    first, last = marches[0], marches[-1]
    turns = f", {counted(first.turns, 'turn')}" if first.turns else ""
    rest = f", and {last.points} for its slowest, {last.model.id}" if last.points > first.points else ""
    return f"{first.points} AP for {first.model.id} ({opening.table.length(first.length)}{turns}){rest}"


def _bonuses(figure: Figure, stat: str) -> int:
    return sum(stat in entry.changes for entry in set(figure.gear))


# For each assumed trait, the figures for which it makes a difference.
_MATTERS: dict[str, Callable[[Figure], object]] = {
    "two-handed": lambda figure: figure.having("shield"),
    "military": lambda figure: figure.having("military-only"),
    "character": lambda figure: figure.having("characters-only"),
    "packless": lambda figure: figure.profile.packs and any(entry.kind == "equipment" for entry in figure.gear),
    "unsighted": lambda figure: _bonuses(figure, "short"),
    "stacking": lambda figure: any(_bonuses(figure, stat) > 1 for stat in ("short", "armour", "initiative")),
    "doubled": lambda figure: _bonuses(figure, "short") and _bonuses(figure, "short_times"),
}


def points_words(force: Force) -> str:
    """Word a force's cost: `197 of 200 points`."""
    unpriced = any(item.each is None for figure in force.figures for item in force.items(figure))
    budget = "" if force.budget is None else f" of {force.budget}"
    return f"{'at least ' if unpriced else ''}{force.cost}{budget} points"


def _item_words(item: Item) -> str:
    cost = "unpriced" if item.each is None else plain_number(item.cost)
    times, why = f" x{item.count}" if item.count > 1 else "", f" ({item.why})" if item.why else ""
    return f"{item.entry.name}{times} {cost}{why}"


def bill_text(force: Force) -> str:
    """Word a line for each kind of figure: what it comes to, and the sum that makes that."""
    lines = []
    for group in force.groups:
        lines.append(f"{group.name}: {counted(group.size, 'figure')}, {force.cost_of(*group.figures)} points")
        for number, figure in enumerate(group.figures, 1):
            parts = " + ".join(map(_item_words, force.items(figure)))
            parts = f"{figure.count} x ({parts})" if figure.count > 1 else parts
            name = f": {figure.name}" if figure.name else ""
            lines.append(f"  #{number:<2}{force.cost_of(figure):>5} = {parts}{name}")
    lines.append(f"{force.name or 'Total'}: {counted(force.size, 'figure')}, {points_words(force)}.")
    return "\n".join(lines)


def assumption_lines(force: Force) -> Iterator[str]:
    """List the owner's corrections, and those of our readings that bear on this force."""
    entries = dict.fromkeys(entry for figure in force.figures for entry in figure.entries)
    if own := [f"{entry.name} {force.costs[entry.name]}" for entry in entries if entry.name in force.costs]:
        yield f"Costs set by you: {listed(own)}."
    for name in (entry.name for entry in entries if entry.name in force.stats):
        yield f"Set by you for {name}: {listed(f'{stat} {cm} cm' for stat, cm in force.stats[name].items())}."
    for entry in (entry for entry in entries if any(math.isinf(mode.long) for mode in entry.modes)):
        yield f"Our ruling: the long range of a {entry.name} is as far as it sees."
    others = [e for e in entries if isinstance(e, Profile) and e.kind not in ("human", "vehicle")]
    if paced := [entry.name for entry in others if entry.name not in force.stats]:
        yield f"Assumed to move as a human does: {listed(paced)}."
    for trait, matters in _MATTERS.items():
        if any(map(matters, force.figures)):
            names = [entry.name for entry in entries if entry.name in force.counted_as(trait)]
            whose = "Set by you" if trait in force.assume else "Assumed"
            yield f"{whose}, {force.tables.assumed[trait].about}: {listed(names) or 'nothing in this force'}."
    if doubtful := [e for e in entries if e.is_a("doubtful") and e.name not in force.costs]:
        costs = listed(f"{entry.name} {entry.cost}" for entry in doubtful)
        yield f"Our reading of a doubtful cost, so check it in your book: {costs}."


def violation_lines(verdict: ForceVerdict, file: str) -> list[str]:
    """Word each violation, at the line of its first figure."""
    lines = {figure.id: figure.line for figure in verdict.force.figures}
    return [violation_line(violation, file, lines) for violation in verdict.violations]


def verdict_text(verdict: ForceVerdict, file: str) -> str:
    """Word a force's costs and violations for the terminal."""
    counts = severity_counts(verdict.violations)
    outcome = f"{file}  {'Legal' if verdict.legal else 'Not legal'}{f': {counts}' if counts else ''}."
    unlimited = ["No budget is given, so none is checked."] if verdict.force.budget is None else []
    notes = [*unlimited, *assumption_lines(verdict.force)]
    return "\n".join([bill_text(verdict.force), *notes, *violation_lines(verdict, file), outcome])


def report_text(verdict: ClassicVerdict) -> str:
    """Word a classic table's report for the terminal."""
    shots = [*shot_lines(verdict.opening), *shot_remarks(verdict.opening)]
    marches = [f"{side} {words}" for side, words in march_words(verdict.opening).items()]
    rows = [("" if number else "First shots", line) for number, line in enumerate(shots)]
    return play_text(verdict, rows + [("" if number else "To centre", line) for number, line in enumerate(marches)])


def summary_lines(setup: ClassicSetup, verdict: ClassicVerdict) -> list[str]:
    """Describe a new classic table for the terminal."""
    whose = "" if setup.scenario.typed else " (our own scenario)"
    forces = [
        f"{role_title(side)}: {f'{force.name}, ' if force.name else ''}{counted(force.size, 'figure')} in "
        f"{counted(len(force.groups), 'group')}, {points_words(force)}."
        for side, force in forces_of(setup, load_tables()).items()
    ]
    return [
        headline(setup, verdict.table, setup.scenario.name + whose),
        " ".join(forces),
        *remarks(setup, verdict),
        *length_sentences(verdict.table),
    ]
