"""Which lengths a map rests on, and which of them are assumed or the user's own."""

from collections.abc import Iterator

import numpy as np
from pydantic import BaseModel

from ...constraints.model.pieces import Piece
from ...constraints.model.places import Place
from ...constraints.model.selectors import Selector
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule

_SAME = 0.002  # a file holds rounded numbers


def _names(value: object) -> Iterator[str]:
    """Yield the names in a rule, but not in its places, which may have the name of a measure, as the centre has."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel | tuple) and not isinstance(value, Place | Selector):
        for part in vars(value).values() if isinstance(value, BaseModel) else value:
            yield from _names(part)


def ruled_measures(table: Table, *rules: Rule) -> list[str]:
    """List the measures that these rules use, or else any rule that binds the players, in the game's order."""
    rules = rules or tuple(rule for rule in table.scenario.rules if rule.severity != "generate-only")
    used = {name for rule in rules for name in _names(getattr(rule, rule.key))}
    return [name for name in table.game.measures if name in used]


def _sizing(piece: Piece, table: Table) -> tuple[str, ...]:
    """Return the measures that give the piece its size: none if it has a size of its own, even the usual one."""
    kind = table.game.kinds[piece.kind]
    names = (kind.diameter,) if kind.diameter else kind.size or ()
    size = (piece.form.diameter,) if piece.form.diameter else piece.form.size or ()
    usual = len(names) == len(size) and np.allclose(size, [table.measures[name] for name in names], atol=_SAME)
    return names if usual and piece.figure_name("size") not in table.measured else ()


def has_usual_height(piece: Piece, table: Table) -> bool:
    """Whether a measure gives the piece its height."""
    name = table.game.kinds[piece.kind].height
    is_measured = piece.figure_name("height") in table.measured
    return name is not None and not is_measured and abs(piece.height - table.measures[name]) <= _SAME


def _in_use(table: Table, prose: str) -> dict[tuple[str, ...], str]:
    """Return measures that belong together, with the words for them, in which `{}` stands for the lengths."""
    measures, used = table.game.measures, {}
    ruled = ruled_measures(table)
    for name, measure in measures.items():
        if name in ruled or (measure.called and measure.called in prose):
            used[name,] = f"{measure.called} {{}}" if measure.called else f"{{}} for {measure.about}"
    for piece in table.placed():
        names, height = _sizing(piece, table), table.game.kinds[piece.kind].height
        if height and piece.traits & {"solid", "area"} and has_usual_height(piece, table):
            used.setdefault((*names, height), f"{piece.noun} {{}} high")
        elif names:
            used.setdefault(names, f"{names[0] if len(names) == 1 else piece.noun} {{}}")
        for fitting in table.game.kinds[piece.kind].fittings:
            used[fitting.size,] = f"{fitting.name} {'every ' if fitting.at == 'sides' else ''}{{}}"
    # A size or a height that is also given with the other is said once.
    return {names: words for names, words in used.items() if not any({*names} < {*fuller} for fuller in used)}


def length_sentences(table: Table, prose: str = "") -> list[str]:
    """Say which lengths are assumed or the user's own, also among the measures that this `prose` names."""
    measures = table.game.measures
    assumed, own = [], []
    for names, words in _in_use(table, prose).items():
        lengths = [table.length(table.measures[name]) for name in names]
        figures = [length.removesuffix(f" {table.units}") for length in lengths[:-1]] + lengths[-1:]
        words = words.replace("{}", " \N{MULTIPLICATION SIGN} ".join(figures))
        defaults = [table.scenario.measures.get(name, measures[name].length) for name in names]
        if not np.allclose(defaults, [table.measures[name] for name in names], atol=_SAME):
            own.append(words)
        elif any(measures[name].standing == "assumed" and name not in table.scenario.measures for name in names):
            assumed.append(words)
    return [
        *([f"Assumed, so check them against your own: {'; '.join(assumed)}."] if assumed else []),
        *([f"Set by you: {'; '.join(own)}."] if own else []),
    ]
