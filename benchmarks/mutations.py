"""Seeded damage to a file: to its data, to its text, or to its bytes."""

import copy
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 3, 0.5, 0.001, 1e-9, -0.0, 45, 90, 239.9, 1999, 1e9, 1e308, 10**30, 2**63),
    *([], {}, [[]], [None], [0, 0], [1, 1, 1], [[0, 0], [1, 1], [2, 2]], [[0, 0], [1999, 0], [0, 0.001]], {"": 1}),
    *("", " ", "x", "-", "1/0", "0/1", "1,250", "1,5", "02-Jan", "6½", "1e999", "nan", "30x22", "1x1", "0x0", "7mm"),
    *("{", "{}", "{count}", "²", "٣", "İ", "\u202e", "\U0001f600", "\x1b[2J", "a" * 500, "9" * 5000, "../x", "a.yaml"),
    *("W 1 S 1", "W 1 E 1", "N 0, E 0, NW tip, ○ N tip: N 0", "W 3 S 3 legs N and N", "W 2 S 2 ○ to the NE: S 5"),
]
ODD_TEXT = [
    *"[]{}:,;-#&*!|>'\"%@`?=\\\t\r\n\x00\x0b\x85\xa0\u2028\ufeff½○",
    *("&a ", "*a", "<<: *a", "!!binary ", "---\n", "%YAML 1.3\n---\n", "? ", ": ", "- ", '"\\ud800"', "sep=;\n", "  "),
    *("[" * 60, " " * 3000, "9" * 5000, "1 " * 2000, ",,,,", '""'),
]


def _slots(data: Any) -> Iterator[tuple[Any, Any]]:
    """Each container, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _slots(data[key])


class Mutator:
    """Draws on the samples themselves, so that much of what it makes gets past validation."""

    def __init__(self, samples: Sequence[Any], dice: Random) -> None:
        self.dice = dice
        self.entries = [(key, parent[key]) for data in samples for parent, key in _slots(data) if isinstance(key, str)]
        self.by_key: dict[str, list[Any]] = {}
        for key, value in self.entries:
            self.by_key.setdefault(key, []).append(value)

    def data(self, sample: Any) -> Any:
        data = copy.deepcopy(sample)
        for _ in range(self.dice.choice((1, 1, 1, 2, 3, 6))):
            if slots := list(_slots(data)):
                self._change(*self.dice.choice(slots))
        return data

    def _change(self, parent: Any, key: Any) -> None:
        dice, value = self.dice, parent[key]
        other_key, other = copy.deepcopy(dice.choice(self.entries))
        match dice.randrange(9):
            case 0:
                del parent[key]
            case 1 | 2:
                parent[key] = copy.deepcopy(dice.choice(ODD_VALUES))
            case 3 if isinstance(parent, list):
                parent += [copy.deepcopy(value) for _ in range(dice.choice((1, 1, 5)))]
            case 3:
                parent[other_key] = other
            case 4:
                parent[key] = dice.choice((other, [value], {other_key: value}))
            case _ if isinstance(value, int | float) and abs(value) < 1e9:
                parent[key] = dice.choice((-value, value * 10, value / 100, value + 1, dice.randrange(30)))
            case _:
                parent[key] = copy.deepcopy(dice.choice(self.by_key.get(key, [other])))

    def text(self, text: str) -> str:
        dice = self.dice
        parts = re.findall(r"\w+|\W", text) if dice.random() < 0.8 else text.splitlines(keepends=True)
        for _ in range(dice.choice((1, 1, 2, 4))):
            at, other = dice.randrange(len(parts) + 1), dice.choice(parts or [""])
            new = dice.choice(([], [other], [dice.choice(ODD_TEXT)], [str(dice.choice(ODD_VALUES))]))
            parts[at : at + dice.choice((0, 1, 1, 3))] = new
        return "".join(parts)

    def encoded(self, text: str) -> bytes:
        dice = self.dice
        if dice.random() < 0.9:
            return text.encode("utf-8", "replace")
        raw = bytearray(text.encode(dice.choice(("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")), "replace"))
        for _ in range(dice.randrange(3) if raw else 0):
            raw[dice.randrange(len(raw))] = dice.randrange(256)
        return bytes(raw[: dice.randrange(len(raw) + 1)] if dice.random() < 0.2 else raw)
