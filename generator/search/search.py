"""From a request to a legal setup: attempts, each judged by the checker, until one plays well enough."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...constraints.checker import best_reading
from ...constraints.errors import IllegalTable, Impossible, NoTableFound
from ...constraints.play import Play
from ...constraints.room import Room
from ...constraints.rules.base import Finding
from ...constraints.scenario import Scenario
from ...constraints.setup import Setup
from ...constraints.table import Table
from ...constraints.teams import team_findings
from ...constraints.words import listed, with_article
from ..choices import readings, recorded_choices
from ..finishing import finished_pieces
from ..muster import Muster, muster, with_teams
from ..request import Request, make_request
from .attempt import Attempt
from .candidates import spots_for
from .draft import Stuck
from .symmetry import symmetry_notes

# How much further terrain each attempt uses. The first few keep to one reading of the players' choices.
_THINNING = (1.0, 1.0, 1.0, 1.0, 1.0, 0.7, 0.4, 0.0)
_SAME_CHOICES = 3
_TIGHT_ATTEMPTS, _TIGHT_WORK = 4, 1.0
_FARTHEST, _WALK_DIFFERENCE = 5.95, 0.75


def generate_table(scenario: Scenario, seed: int, **options: Any) -> Setup:
    return generate_setup(make_request(scenario, seed=seed, **options))


def generate_setup(request: Request) -> Setup:
    blank = request.blank_setup()
    teams = with_teams(request, blank.table())
    _require_legal_teams(request, teams)
    ways = _viable(request, readings(request, teams))
    troubles, found = Counter[str](), []
    for number, (table, thinning, tight_work) in enumerate(_schedule(ways)):
        if found and (thinning < 1 or len(found) > 4 * request.effort):
            break
        attempt = Attempt(muster(request, table, request.dice("attempt", number)), thinning, tight_work)
        try:
            table = attempt.run()
        except Stuck as stuck:
            troubles[_no_room_for(stuck, attempt)] += 1
            continue
        setup = _setup(blank, attempt, table)
        # Every table leaves through the checker, as the numbers that will be written.
        checked, findings = best_reading(setup, 0.0)
        if faults := [
            f for f in findings if f.rule.severity == "error" or (not f.rule.decided_by_list and not request.kept)
        ]:
            troubles[f"this was still wrong: {faults[0].text}"] += 1
            continue
        warnings = sum(not finding.rule.decided_by_list for finding in findings)
        found.append(((warnings, *_shortcomings(Play(checked), attempt)), number, setup))
        if not any(found[-1][0]):
            break
    if not found:
        raise NoTableFound(
            f"No legal table was found for {request.scenario.name}, though there may be one. "
            f"Most often, {troubles.most_common(1)[0][0]} Try {_easier(request)}."
        )
    return min(found)[2]


def _schedule(ways: list[Table]) -> Iterator[tuple[Table, float, float]]:
    for number, thinning in enumerate(_THINNING):
        yield ways[max(number - _SAME_CHOICES + 1, 0) % len(ways)], thinning, 0.0
    for number in range(_TIGHT_ATTEMPTS):
        yield ways[number % len(ways)], 0.0, _TIGHT_WORK


def _require_legal_teams(request: Request, table: Table) -> None:
    findings = team_findings(table, request.lineup.teams, request.eb)
    if faults := [f"{f.text} {f.rule.advice or f.advice}".strip() for f in findings if f.rule.severity == "error"]:
        raise IllegalTable("\n".join([*faults, "No table was made. Mend the team files."]))


def _viable(request: Request, ways: list[Table]) -> list[Table]:
    """The readings that suit the kept pieces best. Raises `Impossible` where the list of pieces alone breaks a rule."""
    musters = [muster(request, way, request.dice("attempt", 0)) for way in (ways if request.kept else ways[:1])]
    if all(proofs := [_proof(trial) for trial in musters]):
        proof = next(filter(None, proofs))
        models = [piece for key in proof.pieces if (piece := musters[0].table.pieces[key]).kind == "model"]
        text = proof.text
        for model in (model for model in models if model.name):
            text = re.sub(rf"\b{re.escape(model.id)}\b", lambda _, model=model: f"{model.name}", text)
        message = (
            f"No table of {request.scenario.name} can be made as asked. It would break the rule {proof.rule.id}: {text}"
        )
        if models and request.lineup.teams:
            raise IllegalTable(f"{message} Mend the team files.")
        advice = "Keep fewer pieces" if request.kept else "Change --models" if models else "Mend the scenario's steps"
        raise Impossible(f"{message} {advice}.")
    if not request.kept:
        return ways
    misfits = [_misfits(trial) for trial in musters]
    return [way for way, count in zip(ways, misfits, strict=True) if count == min(misfits)]


def _proof(trial: Muster) -> Finding | None:
    """A count that is wrong, or kept pieces that are too near each other, whatever else is done."""
    table = trial.table
    standing = table.lifting(piece.id for piece in table.placed() if piece not in trial.request.kept)
    for rule in table.scenario.rules:
        if rule.severity == "error" and (rule.spaces_pieces or rule.decided_by_list):
            for finding in rule.violations(standing):
                return finding
    return None


def _misfits(trial: Muster) -> int:
    kept = [piece for piece in trial.request.kept if piece.at]
    table = trial.table.lifting(p.id for p in trial.table.placed() if p.id not in {piece.id for piece in kept})
    rules = table.plain_rules("error", "warning")
    return sum(bool(finding.pieces) for rule in rules for finding in rule.violations(table) if not rule.decided_by_list)


def _no_room_for(stuck: Stuck, attempt: Attempt) -> str:
    piece, table = stuck.piece, attempt.table.with_pieces([stuck.piece])
    common, room = {rule.id for rule in table.game.rules}, Room(table.plain_rules("error", "warning"))
    rules = [rule for rule in room.about(piece, table) if rule.id not in common and not rule.decided_by_list]
    under = f" under the rules {listed(dict.fromkeys(rule.id for rule in rules))}" * bool(rules)
    text = (
        f"there was no room for {with_article(f'{piece.side} model' if piece.kind == 'model' else piece.kind)}{under}."
    )
    if (spots := spots_for(piece, table, room)) is not None and len(spots := room.allowed(piece, spots, table)):
        others, blocked = room.blockers(piece, spots, table)
        kept = {old.id for old in attempt.request.kept}
        in_way = [o.id for o, blocks in zip(others, blocked[blocked.sum(axis=1).argmin()], strict=True) if blocks]
        if in_way and kept.issuperset(in_way):
            text += f" To clear its spot, leave out {listed(in_way)}: --keep terrain,-{',-'.join(in_way)}."
    return text


def _easier(request: Request) -> str:
    changes = ["keeping fewer pieces" if request.kept else "a larger --board", "fewer --models"]
    changes += ["leaving out --use-all"] * request.use_all + ["leaving out --symmetric"] * request.symmetric
    changes += ["other values for --set"] * ("measures" in request.options)
    return listed([*changes, "another --seed"], "or")


def _setup(blank: Setup, attempt: Attempt, table: Table) -> Setup:
    request = attempt.request
    pieces = finished_pieces(table, attempt.muster)
    renamed = replace(replace(blank, pieces=pieces).table(), board=table.board, choices=table.choices)
    choices, secrets = recorded_choices(request, renamed)
    notes = attempt.muster.stock.notes() + (symmetry_notes(table, request.kept) if request.symmetric else [])
    on_plan = attempt.follows_plan and not request.streets
    return replace(
        blank,
        pieces=pieces,
        choices=choices,
        secrets=secrets,
        notes=tuple(notes),
        streets=attempt.plan.drawn(table) if on_plan else request.streets,
    )


def _shortcomings(play: Play, attempt: Attempt) -> tuple[float, ...]:
    """The gravest first; all zero for a table that is good enough. Only what another attempt could better counts."""
    if not attempt.request.effort:
        return (len(play.unreachable),)
    composed = attempt.follows_plan
    small = play.table.board.area <= attempt.request.game.board[0] * attempt.request.game.board[1]
    farthest = play.farthest[0] if composed and small and play.farthest else 0.0
    walks = (play.walk_difference or 0.0) if attempt.evens_walks else 0.0
    return len(play.unreachable), max(farthest - _FARTHEST, 0.0), max(walks - _WALK_DIFFERENCE, 0.0)
