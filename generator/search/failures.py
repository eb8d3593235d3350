"""What stopped an attempt, in words and as the rules that had a part in it."""

from dataclasses import dataclass

from ...constraints.errors import Change
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...constraints.words import listed, with_article
from ..placing.sampling import spots_for
from ..placing.together import Stuck
from .attempt import Attempt

_MOST_NAMED = 6


@dataclass(frozen=True)
class Failure:
    text: str
    rules: tuple[str, ...] = ()
    is_stuck: bool = True
    change: Change | None = None  # one that would cure it

    def reason(self, table: Table) -> str:
        """Say why the search gave up, with its rules as they read on this table."""
        rules = [rule for rule in table.scenario.rules if rule.id in self.rules[:_MOST_NAMED]]
        lines = [
            f"No legal table was found for {table.scenario.name}, though there may be one. Most often, {self.text}"
        ]
        lines += [f"  {rule.id}: {rule.sentence(table)}" for rule in rules]
        if warnings := [rule.id for rule in rules if rule.severity == "warning"]:
            lines.append(
                f"generate insists on {listed(warnings)}, where check only warns, so a table laid by hand may be legal."
            )
        return "\n".join(lines)


def out_of_work(attempt: Attempt) -> Failure:
    """Say what the work ran out on. Terrain is placed first, so it was that if any of it still waits."""
    table = attempt.table
    waiting = [piece for piece in table.pieces.values() if piece.deployed and not piece.at]
    terrain = [piece for piece in waiting if piece.is_a("terrain")]
    rules = [r for r in table.scenario.rules if r not in table.game.rules and not r.decided_by_list]
    ids = tuple(rule.id for rule in rules if any(rule.binds(piece, table) for piece in terrain or waiting))
    what = "the terrain" if terrain else "the models and tokens"
    return Failure(f"the effort allowed ran out while placing {what}.", ids, is_stuck=False)


def no_room_for(stuck: Stuck, attempt: Attempt) -> Failure:
    piece, table = stuck.piece, attempt.table.with_pieces([stuck.piece])
    common, rule_set = {rule.id for rule in table.game.rules}, RuleSet(table.plain_rules("error", "warning"))
    rules = [rule for rule in rule_set.about(piece, table) if rule.id not in common and not rule.decided_by_list]
    # A rule such as "tokens keep away from models" binds the model no less.
    spacing = [rule for rule in rule_set.rules if rule.spaces_pieces and rule.id not in common]
    rules += [rule for rule in spacing if any(rule.clearance(piece, other, table) for other in table.pieces.values())]
    ids = tuple(dict.fromkeys(rule.id for rule in rules))
    named = [*ids[:_MOST_NAMED], "others"] if len(ids) > _MOST_NAMED else ids
    under = f" under the rule{'s' if len(ids) > 1 else ''} {listed(named)}" if ids else ""
    text = (
        f"there was no room for {with_article(f'{piece.side} model' if piece.kind == 'model' else piece.kind)}{under}."
    )
    if (spots := spots_for(piece, table, rule_set)) is not None and len(spots := rule_set.allowed(piece, spots, table)):
        others, blocked = rule_set.blockers(piece, spots, table)
        kept = {old.id for old in attempt.request.kept}
        in_way = [o.id for o, blocks in zip(others, blocked[blocked.sum(axis=1).argmin()], strict=True) if blocks]
        if in_way and kept.issuperset(in_way):
            text += f" Its spot is taken by {listed(in_way)}."
            return Failure(
                text, ids, change=Change("clearing its spot with", {"keep": f"terrain,-{',-'.join(in_way)}"})
            )
    return Failure(text, ids)
