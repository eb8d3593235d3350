"""Which parts make sense together, and why those that a user pins do not."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from .....constraints.errors import BadInput, BadOption, unknown
from .....constraints.words import keyword, listed
from .....scenarios.games.combat_zone import SORTS, Part, all_parts, common

PLAYERS = {2: "two-players", 3: "three-players"}

Recipe = tuple[Part, ...]  # one part of each sort, in the order of SORTS


def facts_of(recipe: Recipe) -> set[str]:
    return {fact for part in recipe for fact in part.provides}


def makes_sense(recipe: Recipe) -> bool:
    facts = facts_of(recipe)
    return all(facts.issuperset(part.needs) and facts.isdisjoint(part.avoids) for part in recipe)


@dataclass(frozen=True)
class Wishes:
    players: int | None = None
    pinned: tuple[Part, ...] = ()
    excluded: tuple[Part, ...] = ()

    def bar(self, part: Part) -> str | None:
        """Return the option that rules this part out, if one does."""
        if part in self.excluded:
            return f"--without {part.id}"
        if rival := next((pin for pin in self.pinned if pin.sort == part.sort and pin is not part), None):
            return f"--with {rival.id}"
        counts = {*part.provides, *part.needs} & set(PLAYERS.values())
        return f"--players {self.players}" if self.players and counts - {PLAYERS[self.players]} else None

    def recipes(self) -> Iterator[Recipe]:
        pools = [[part for part in all_parts() if part.sort == sort and not self.bar(part)] for sort in SORTS]
        return filter(makes_sense, product(*pools))


def named_parts(flag: str, typed: Iterable[str]) -> tuple[Part, ...]:
    by_id = {part.id: part for part in all_parts()}
    names = dict.fromkeys(keyword(name) for text in typed for name in text.split(",") if name.strip())
    for name in names:
        if name not in by_id:
            raise BadInput(f"{flag}: {unknown('part', name, by_id)} `battlespace invent --parts` shows them all.")
    return tuple(by_id[name] for name in names)


def sensible_recipes(wishes: Wishes) -> list[Recipe]:
    """List the recipes for two players, or three if wished. Raises BadInput, with the reason, where there is none."""
    if wishes.players not in (None, *PLAYERS):
        raise BadOption("players", f"expected {listed(PLAYERS, 'or')}, not {wishes.players}.")
    for players in [wishes.players] if wishes.players else PLAYERS:
        if recipes := list(replace(wishes, players=players).recipes()):
            return recipes
    raise BadInput(f"{next(_reasons(wishes))} `battlespace invent --parts` shows what each part needs.")


def _reasons(wishes: Wishes) -> Iterator[str]:
    """Yield why the wishes allow no recipe, the plainest reason first. There is always a last one."""
    pinned, words = wishes.pinned, common().facts
    for first, second in combinations(pinned, 2):
        if first.sort == second.sort:
            yield f"A scenario has one {SORTS[first.sort]}, so pin {first.id} or {second.id}, not both."
    for part in pinned:
        if bar := wishes.bar(part):
            counts = [words[fact] for fact in (*part.provides, *part.needs) if fact in PLAYERS.values()]
            why = "" if part in wishes.excluded else f": it is for {listed(counts)}"
            yield f"--with {part.id} does not go with {bar}{why}."
    for sort, called in SORTS.items():
        if all(wishes.bar(part) for part in all_parts() if part.sort == sort):
            yield f"No {called} is left{f' for {wishes.players} players' if wishes.players else ''}. Exclude fewer."
    for part in pinned:
        for fact in part.needs:
            givers = [other for other in all_parts() if fact in other.provides]
            if all(bars := [wishes.bar(giver) for giver in givers]):
                yield (
                    f"{part.id} needs {words[fact]}, which only {listed((giver.id for giver in givers), 'or')} "
                    f"can give, and that does not go with {listed(dict.fromkeys(bars))}."
                )
        for fact, other in product(part.avoids, pinned):
            if fact in other.provides:
                yield f"{part.id} cannot be played with {words[fact]}, which {other.id} brings."
    clash = _fewest_that_clash(wishes)
    limits = ([f"for {wishes.players} players"] if wishes.players else []) + (
        ["of the parts left"] if wishes.excluded else []
    )
    scenario = " ".join(["scenario", *limits])
    for part in clash:
        others = tuple(other for other in clash if other is not part)
        open_facts = {fact for recipe in replace(wishes, pinned=others).recipes() for fact in facts_of(recipe)}
        if lacking := [words[fact] for fact in part.needs if fact not in open_facts]:
            beside = f" with {listed(other.id for other in others)}" if others else ""
            yield f"{part.id} needs {listed(lacking)}, which no {scenario}{beside} can have."
    yield f"No {scenario} {f'can have {listed(part.id for part in clash)}' if clash else 'makes sense'}."


def _fewest_that_clash(wishes: Wishes) -> Sequence[Part]:
    subsets = (pins for size in range(len(wishes.pinned)) for pins in combinations(wishes.pinned, size))
    return next((pins for pins in subsets if not any(replace(wishes, pinned=pins).recipes())), wishes.pinned)
