"""A figure's stats and ranges once its gear is counted in. Lengths here are in centimetres."""

from dataclasses import dataclass, replace

from .forces import Figure
from .price_list import Mode, PriceEntry


@dataclass(frozen=True)
class Stats:
    """A figure's stats, None or empty where the tables give none. `move` is for one action point."""

    ap: int | None
    move: float
    shoot: int | None
    rerolls: int | None
    attack: str
    wound: str
    initiative: str
    toughness: str
    armour: int


def _changes(figure: Figure, stat: str) -> list[int]:
    """List what a figure's gear adds to a stat. A second one of the same thing adds nothing."""
    return [entry.changes[stat] for entry in dict.fromkeys(figure.gear) if stat in entry.changes]


def _best(figure: Figure, stat: str, times: int = 1) -> int:
    """Add up the best bonus and each that is `stacking`. One that is `doubled` counts so many `times`."""
    giving = [entry for entry in dict.fromkeys(figure.gear) if stat in entry.changes]
    bonuses = {entry: entry.changes[stat] * (times if entry.is_a("doubled") else 1) for entry in giving}
    stacked = [bonuses.pop(entry) for entry in giving if entry.is_a("stacking")]
    return max(bonuses.values(), default=0) + sum(stacked)


def stats_of(figure: Figure) -> Stats:
    profile = figure.profile

    def raised(stat: str, value: int | None) -> int | None:
        return None if value is None else value + sum(_changes(figure, stat))

    attack, wound, toughness = profile.attack, profile.wound, profile.toughness
    for entry in figure.gear:
        # A rank's own stats replace those of an ordinary human, and never those of its betters.
        if toughness.isdigit() and int(toughness) < entry.changes.get("least_toughness", 0):
            attack, wound, toughness = entry.dice, entry.dice, str(entry.changes["least_toughness"])
    if tougher := sum(_changes(figure, "toughness")):
        toughness = str(int(toughness) + tougher) if toughness.isdigit() else f"{toughness} +{tougher}"
    slowed = [] if profile.is_a("unslowed") else _changes(figure, "slowed_to")
    bonus = _best(figure, "initiative")
    return Stats(
        ap=raised("ap", profile.ap),
        move=min([profile.move, *slowed]) + sum(_changes(figure, "move")),
        shoot=raised("shoot", profile.shoot),
        rerolls=raised("rerolls", profile.rerolls),
        attack=attack,
        wound=wound,
        initiative=f"{profile.initiative}{f' +{bonus}' if bonus else ''}",
        toughness=toughness,
        armour=_best(figure, "armour"),
    )


def modes_of(figure: Figure) -> list[Mode]:
    """Return each way in which it can shoot or throw, with the ranges that its sights and eyes give."""
    if figure.profile.kind == "creature" and figure.profile.shoot is None:
        return []
    return [_aided(mode, entry, figure) for entry in dict.fromkeys(figure.gear) for mode in entry.modes]


def _aided(mode: Mode, weapon: PriceEntry, figure: Figure) -> Mode:
    """Apply eyes and sights to a weapon. Eyes double its own short range, if it has one, and sights add to that."""
    if not mode.short:
        return mode
    times = max(_changes(figure, "short_times"), default=1)
    short, long = mode.short * times, mode.long
    if not weapon.is_a("unsighted"):
        short, long = short + _best(figure, "short", times), long + _best(figure, "long")
    return replace(mode, short=short, long=max(long, short))
