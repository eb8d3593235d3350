"""The two ways in which a search ends without a table, with the cause as data."""

from collections.abc import Iterable

from ...constraints.errors import BattlespaceError, Impossible, NoTableFound


class Refusal(BattlespaceError):
    """`reason` is the cause without the advice. `rules` are the ids of those that conflict, or were hardest to meet."""

    def __init__(self, reason: str, rules: Iterable[str] = (), advice: str = "") -> None:
        super().__init__(reason)
        self.reason, self.rules, self.advice = reason, tuple(rules), advice

    def __str__(self) -> str:
        return f"{self.reason}\n{self.advice}".strip()


class Proved(Refusal, Impossible):
    pass


class GaveUp(Refusal, NoTableFound):
    pass
