"""A proof in a player's words."""

from collections import Counter

from ...constraints.checking.checker import hangs_on_choices
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ...constraints.words import counted, listed, with_article
from ..request.table_request import Request
from .bounds import Shortage
from .piece_classes import has_upper_levels
from .prover import MISCOUNT, Proof
from .whole_kit import size_words

_MOST_RULES = 12


def proof_text(proof: Proof, request: Request, ways: list[Table], list_fault: Finding | None) -> str:
    """Word a proof, for the first of the ways. `list_fault` is what was wrong before any piece was placed."""
    table, common = ways[0], {rule.id for rule in ways[0].game.rules}
    rules = sorted(proof.rules, key=lambda rule: rule.id in common)
    conflict = "These rules cannot all be met:" if len(rules) > 1 else "This rule cannot be met:"
    lines = [f"{table.scenario.name} is impossible as asked, {_givens(request, table)}. {conflict if rules else ''}"]
    lines += [f"  {rule.id}: {rule.sentence(table)}" for rule in rules[:_MOST_RULES]]
    lines += [f"  and {listed(rule.id for rule in rules[_MOST_RULES:])}"] if len(rules) > _MOST_RULES else []
    closing = [cause := _cause(proof, table)]
    if cause == MISCOUNT and list_fault and list_fault.rule in rules:
        closing.append(list_fault.text)
    if isinstance(request.kit.recorded, str) and has_upper_levels(request.kit.pieces) and _counts_bases(proof, table):
        closing.append("This takes it that no model stands over another, on a floor or a walkway.")
    if len(ways) > 1 and any(hangs_on_choices(rule, table) for rule in rules):
        closing.append("The same goes for every other choice that is open to the players.")
    return "\n".join(line.rstrip() for line in [*lines, " ".join(closing).strip()] if line)


def _counts_bases(proof: Proof, table: Table) -> bool:
    """Whether the proof has a rule that keeps two bases from overlapping."""
    models = [piece for piece in table.pieces.values() if piece.kind == "model"][:2]
    return len(models) == 2 and any(rule.least_gap(models[0], models[1], table) == 0 for rule in proof.rules)


def _givens(request: Request, table: Table) -> str:
    """Say what the proof takes as settled."""
    sizes = Counter(piece.side for piece in table.pieces.values() if piece.kind == "model")
    if len(set(sizes.values())) == 1:
        parts = [f"{counted(max(sizes.values()), 'model')} a side"]
    else:
        parts = [counted(size, f"{side} model") for side, size in sizes.items()]
    kept = sum(bool(piece.at) for piece in request.kept)
    parts += [f"{counted(kept, 'piece')} kept in place"] if kept else []
    roles = ", in the roles that the roll-off gave" if request.lineup.rolls else ""
    board = f"{table.length(table.board.width)} by {table.length(table.board.height)}"
    return f"on a board of {board} with {listed(parts)}{roles}"


def _cause(proof: Proof, table: Table) -> str:
    """Word the cause, saying only what holds in every case."""
    shortages = [cause for cause in proof.causes if isinstance(cause, Shortage)]
    if len(shortages) < len(proof.causes):
        return str(proof.causes[0]) if len(set(proof.causes)) == 1 else ""
    if all(shortage.crowd.called.id for shortage in shortages):
        ids = dict.fromkeys(key for shortage in shortages for key in shortage.crowd.called.id)
        return f"The kept piece {listed(ids, 'or')} cannot stay where it is."
    if all(sort.kept for shortage in shortages for sort in shortage.crowd.sorts):
        return "The kept pieces cannot all stay where they are."
    if len({(shortage.crowd.called, shortage.crowd.least) for shortage in shortages}) > 1:
        return ""
    crowd, room = shortages[0].crowd, max(shortage.room for shortage in shortages)
    forms = {form for sort in crowd.sorts for form in sort.forms}
    size = f" ({size_words(forms.pop(), table)})" if len(forms) == 1 else ""
    one, many = crowd.called.noun(table) + size, crowd.called.noun(table, many=True) + size
    if not room:
        return f"That leaves no spot for {with_article(one) if not crowd.slots else f'some of the {many}'}."
    where = " where that share must stand" if crowd.slots else ""
    return f"That leaves room for at most {room} of the {many}{where}, and {crowd.least} are needed."
