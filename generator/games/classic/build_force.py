"""Building a force: dice offer figures in a style, and CP-SAT picks those that fit the points."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from ortools.sat.python import cp_model

from ....constraints.errors import Change, Impossible, NoTableFound
from ....constraints.games.classic.forces import Figure, Force, Group, gear_words
from ....constraints.games.classic.price_list import BASE_RULES, QUALITIES
from ....constraints.games.classic.restrictions import force_findings
from ....constraints.limits import MOST_BUILT_POINTS
from ....constraints.words import counted, listed
from ....scenarios.formats.document import data_document
from ....scenarios.games.classic.force_file import CLASSIC_DATA, counted_gear, load_tables, read_figure
from ....scenarios.options import one_of, whole
from ...placing.solver import solve

Draw = Mapping[str, float]

_STYLES = CLASSIC_DATA / "styles.yaml"
_SPARE = 5  # a force may fall this far short of its budget
_USUAL_SIZE, _LARGEST, _KINDS_OF_TROOP = 5, 7, 2
_OFFERED = {"leader": 6, "troop": 9, "specialist": 4}
_TRIES = 6
_CHIEF_FROM = 100  # a smaller force cannot spare the points
# Costs, against a roll of up to 10 for each figure on offer.
_OFF_SIZE, _UNSPENT, _CHEAP, _NO_GUN, _NO_SPECIALIST = 14, 3, 12, 10, 8


@dataclass(frozen=True)
class Style:
    """A `leader`, `troop` or `specialist` is its profile and then its gear, each drawn from one list."""

    names: Sequence[str]
    group_names: Sequence[str]
    group_points: int
    leader: Sequence[Draw]
    troop: Sequence[Draw]
    specialist: Sequence[Draw]
    military: bool = False
    chief: str = "Leader"
    comms: float = 0.0


def _parts(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split(" + ")))


def _cheap_figures(part: str) -> list[Figure]:
    """List the figures for a part from the base rules alone, the cheapest first."""
    return [read_figure(parts[0], parts[1:]) for parts in map(_parts, data_document(_STYLES).data["cheap"][part])]


@cache
def _in_base_rules(text: str) -> bool:
    return all(BASE_RULES in (load_tables().get(part) or counted_gear(part)[0]).sources for part in _parts(text))


def _rolled_figure(draws: Sequence[Draw], first: Sequence[str], base_only: bool, rng: np.random.Generator) -> Figure:
    """Roll a figure whose gear starts with `first`."""
    drawn: list[str] = []
    for draw in draws:
        options = [text for text in draw if not base_only or _in_base_rules(text)]
        weights = np.array([draw[text] for text in options], float)
        drawn += _parts(options[rng.choice(len(options), p=weights / weights.sum())])
    return read_figure(drawn[0], (*first, *drawn[1:]))


@dataclass(frozen=True)
class _Order:
    """One group to build. No figure in it may outrank `top_grade`, which is the Gang Leader's."""

    points: int
    size: int | None
    rank: str
    top_grade: int


def build_force(
    points: int,
    rng: np.random.Generator,
    style: str | None = None,
    base_only: bool = False,
    size: int | None = None,
    taken: Collection[str | None] = (),
) -> Force:
    """Build a force within `_SPARE` of the budget, with every figure armed and each group led.

    `size` fixes the number of figures, and `taken` are the names of other forces.
    """
    points = whole("points", points, 0, MOST_BUILT_POINTS)
    styles = data_document(_STYLES).data
    names = [name for name in styles if name != "cheap"]
    rolled = names[rng.integers(len(names))]
    chosen = Style(**styles[one_of("style", style, names) if style is not None else rolled])
    name = str(rng.choice([name for name in chosen.names if name not in taken]))
    blank = Force(load_tables(), name=name, budget=points, military=chosen.military)
    _require_affordable(blank, points, size)
    for _ in range(_TRIES):
        force = replace(blank, groups=_groups(blank, chosen, points, size, base_only, rng))
        if force.groups and not force_findings(force):
            return force
    wanted = f" of {counted(size, 'figure')}" if size else ""
    reason = f"No force{wanted} was found within {_SPARE} points of {points}, though there may be one."
    changes = [Change("other", {name: ""}) for name in (("points", "models") if size else ("points",))]
    raise NoTableFound(reason, changes=[*changes, Change("another", {"seed": ""})])


def _require_affordable(blank: Force, points: int, size: int | None) -> None:
    leader, troop = _cheap_figures("leader")[0], _cheap_figures("troop")[0]
    least = blank.cost_of(leader) + blank.cost_of(troop) * ((size or 1) - 1)
    if points < least:
        parts = listed(f"{item.entry.name} {item.cost}" for item in blank.items(leader))
        more = f", and each further figure {blank.cost_of(troop)}" if (size or 1) > 1 else ""
        raise Impossible(
            f"No force can be built for {counted(points, 'point')}, as every figure must be armed and each group led. "
            f"The cheapest leader costs {blank.cost_of(leader)} ({parts}){more}.",
            changes=[Change("at least", {"points": str(least)})],
        )


def _groups(
    blank: Force, style: Style, points: int, size: int | None, base_only: bool, rng: np.random.Generator
) -> tuple[Group, ...]:
    """Build groups one at a time, each with its share of what is left, so that work grows in step with the budget."""
    # A force that can afford two small groups is more of a game than one large one.
    number = max(round(points / style.group_points), 2 if points >= style.group_points else 1)
    number = math.ceil(size / (_USUAL_SIZE + 1)) if size else number
    groups: list[Group] = []
    top_grade = len(QUALITIES)
    for index in range(number):
        chief = index == 0 and points >= _CHIEF_FROM
        figures_left = size and size - sum(group.size for group in groups)
        group_size = figures_left and math.ceil(figures_left / (number - index))
        share = group_size / figures_left if group_size and figures_left else 1 / (number - index)
        order = _Order(round(points * share), group_size, style.chief if chief else "Leader", top_grade)
        if not (figures := _choose_figures(_offers(style, order, base_only, rng), order, blank, rng)):
            return ()
        if figures[0].having("highest"):
            top_grade = figures[0].profile.grade
        lap, place = divmod(index, len(style.group_names))
        name = f"{style.group_names[place]}{f' {lap + 1}' if lap else ''}"
        groups.append(Group(name, tuple(replace(f, id=f"{name} #{n}") for n, f in enumerate(figures, 1))))
        points -= math.ceil(blank.cost_of(*figures))
    return tuple(groups)


@dataclass(frozen=True)
class _Offer:
    part: str
    figure: Figure
    cheap: bool = False


def _offers(style: Style, order: _Order, base_only: bool, rng: np.random.Generator) -> list[_Offer]:
    offers = [
        _Offer(part, _rolled_figure(getattr(style, part), [order.rank] if part == "leader" else [], base_only, rng))
        for part, number in _OFFERED.items()
        for _ in range(number)
    ]
    offers += [_Offer(part, figure, cheap=True) for part in ("leader", "troop") for figure in _cheap_figures(part)]
    if rng.random() < style.comms and order.points >= style.group_points / 2:
        comms = load_tables()["Comms Unit"]
        offers = [replace(o, figure=replace(o.figure, gear=(*o.figure.gear, comms))) for o in offers]
    distinct = {(offer.figure.profile.name, *gear_words(offer.figure.gear)): offer for offer in reversed(offers)}
    return [offer for offer in reversed(distinct.values()) if offer.figure.profile.grade <= order.top_grade]


def _choose_figures(offers: Sequence[_Offer], order: _Order, blank: Force, rng: np.random.Generator) -> list[Figure]:
    """Choose a group's figures, the leader first. There are none if these offers make no group."""
    model, total = cp_model.CpModel(), cp_model.LinearExpr.weighted_sum
    counts = [model.new_int_var(0, _LARGEST - 1 if offer.part == "troop" else 1, "") for offer in offers]
    used = [model.new_bool_var("") for _ in offers]
    for count, is_used in zip(counts, used, strict=True):
        model.add(count >= 1).only_enforce_if(is_used)
        model.add(count == 0).only_enforce_if(~is_used)

    def used_as(part: str) -> list[cp_model.IntVar]:
        return [is_used for offer, is_used in zip(offers, used, strict=True) if offer.part == part]

    model.add_exactly_one(used_as("leader"))
    model.add(sum(used_as("troop")) <= _KINDS_OF_TROOP)
    model.add_at_most_one(used_as("specialist"))
    # Nobody follows a greener leader.
    grade = total(used, [offer.figure.profile.grade if offer.part == "leader" else 0 for offer in offers])
    for offer, is_used in zip(offers, used, strict=True):
        model.add(grade >= offer.figure.profile.grade).only_enforce_if(is_used)

    size, unspent = model.new_int_var(1, _LARGEST, ""), model.new_int_var(0, _SPARE, "")
    model.add(size == sum(counts))
    model.add(total(counts, [math.ceil(blank.cost_of(offer.figure)) for offer in offers]) + unspent == order.points)
    if order.size:
        model.add(size == order.size)
    off_size = model.new_int_var(0, _LARGEST, "")
    model.add_abs_equality(off_size, size - _USUAL_SIZE)

    faults = [_CHEAP * o.cheap + _NO_GUN * all(entry.kind != "ranged" for entry in o.figure.gear) for o in offers]
    rolls = [int(rng.integers(10)) - (_NO_SPECIALIST if offer.part == "specialist" else 0) for offer in offers]
    model.minimize(total(counts, faults) + total(used, rolls) + _OFF_SIZE * off_size + _UNSPENT * unspent)
    if not (solver := solve(model, work=0.05).solution):
        return []
    picked = zip(offers, map(solver.value, counts), strict=True)
    by_part = sorted(picked, key=lambda pair: list(_OFFERED).index(pair[0].part))
    return [replace(offer.figure, count=count) for offer, count in by_part if count]
