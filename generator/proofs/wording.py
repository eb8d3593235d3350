"""A proof in a player's words."""

from ...constraints.table import Table
from ...constraints.words import capitalised, listed, with_article
from .bounds import Shortage
from .prover import Proof

_MOST_RULES = 12


def proof_text(proof: Proof, ways: list[Table]) -> str:
    """The rules are worded for the first of the ways."""
    table, common = ways[0], {rule.id for rule in ways[0].game.rules}
    rules = sorted(proof.rules, key=lambda rule: rule.id in common)
    board = f"{table.length(table.board.width)} by {table.length(table.board.height)}"
    conflict = "These rules cannot all be met:" if len(rules) > 1 else "This rule cannot be met:"
    lines = [f"{table.scenario.name} is impossible as asked, on a board of {board}. {conflict if rules else ''}"]
    lines += [f"  {rule.id}: {rule.sentence(table)}" for rule in rules[:_MOST_RULES]]
    lines += [f"  and {listed(rule.id for rule in rules[_MOST_RULES:])}"] * (len(rules) > _MOST_RULES)
    others = "The same goes for every other choice that is open to the players." * (len(ways) > 1)
    return "\n".join(line.rstrip() for line in [*lines, f"{_cause(proof, table)} {others}".strip()] if line)


def _cause(proof: Proof, table: Table) -> str:
    """Only what holds in every case is said."""
    shortages = [cause for cause in proof.causes if isinstance(cause, Shortage)]
    if not shortages:
        return str(proof.causes[0]) if len(set(proof.causes)) == 1 else ""
    crowd, room = shortages[0].crowd, max(shortage.room for shortage in shortages)
    wants = {(shortage.crowd.called, shortage.crowd.least) for shortage in shortages}
    if len(shortages) < len(proof.causes) or len(wants) > 1:
        return ""
    if crowd.called.id:
        return f"The kept piece {listed(crowd.called.id)} cannot stay where it is."
    one, many = crowd.called.noun(table), crowd.called.noun(table, many=True)
    if not room:
        return f"That leaves no spot for {with_article(one) if not crowd.slots else f'some of the {many}'}."
    where = " where that share must stand" * bool(crowd.slots)
    return capitalised(f"that leaves room for {room} of the {many} at most{where}, and {crowd.least} are needed.")
