"""The checker: every rule, by exact geometry, under the reading that fits best, and what else a setup records."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice, product
from math import inf
from typing import Any

import shapely

from ...geometry.lengths import in_unit
from ...geometry.shapes import Form
from ...geometry.zones import FAMILIES
from ..errors import Message, Setting, closest, joined, unknown
from ..grouping import grouped
from ..model.briefing_spec import Finale
from ..model.pieces import GONK, LEADER, SPECIAL_DEPLOYMENT, Piece
from ..model.setup import Setup
from ..model.table import Table
from ..model.teams import Team, models_of
from ..registry import team_findings
from ..report import TableMetrics
from ..rules.amounts import Points, may_add
from ..rules.base import Finding, Rule, error_rule, list_warning, warning_rule
from ..rules.ground import Fills
from ..turns.progress import Progress
from ..words import capitalised, keyword, listed, with_article
from .moves import Move, MoveFinder

# A table with more faults than this is not mended by moving one piece at a time, and working out moves is slow.
_MOST_MOVES = 60
# The faults of a heap grow as the square of its pieces, and nobody reads them all.
_MOST_LISTED = 100
_MOST_WAYS = 24


@dataclass(frozen=True)
class Violation:
    """One broken rule, as it is reported. `measured`, `required` and `move` are in the setup's units.

    `move` is a piece's id, then east and north; the `riders` on it or against it make the same move.
    """

    rule: str
    severity: str
    pieces: tuple[str, ...]
    measured: float | None
    required: float | None
    message: str
    move: tuple[str, float, float] | None = None
    riders: tuple[str, ...] = ()
    is_length: bool = True  # false where the figures are a count, an angle or a share
    cause: tuple[Finding, Move | None] | None = field(default=None, repr=False, compare=False)

    @property
    def misplaced(self) -> str | None:
        """The piece that has to move, if that is known."""
        movable = self.cause[0].movable if self.cause else ()
        return self.move[0] if self.move else movable[0] if len(movable) == 1 else None

    def as_dict(self) -> dict[str, Any]:
        move = self.move and dict(zip(("piece", "east", "north"), self.move, strict=True))
        listed_keys = {key: value for key, value in vars(self).items() if key not in ("is_length", "cause")}
        return {**listed_keys, "pieces": list(self.pieces), "move": move, "riders": list(self.riders)}


@dataclass(frozen=True)
class Verdict:
    """The result of a check: its violations, errors first, and the `choices` that the table was judged against."""

    violations: tuple[Violation, ...]
    table: Table = field(repr=False, compare=False)
    under_way: bool = field(default=False, kw_only=True)  # its players have yet to place some pieces

    @property
    def errors(self) -> list[Violation]:
        return [violation for violation in self.violations if violation.severity == "error"]

    @property
    def legal(self) -> bool:
        return not self.errors

    @cached_property
    def entries(self) -> tuple[Violation, ...]:
        """The violations as players read them: all those of one misplaced piece are one entry, with one move."""
        alike = grouped((violation.misplaced or number, violation) for number, violation in enumerate(self.violations))
        return tuple(_as_one(faults, self.table) if faults[1:] else faults[0] for faults in alike.values())

    @property
    def choices(self) -> dict[str, str]:
        return {name: feature.word for name, feature in self.table.choices.items()}

    @cached_property
    def metrics(self) -> TableMetrics:
        return TableMetrics(self.table)

    def report(self) -> dict[str, Any]:
        """Report how the table plays. This is advice, and has no part in `legal`."""
        return self.metrics.as_dict()

    def as_dict(self) -> dict[str, Any]:
        violations = [violation.as_dict() for violation in self.violations]
        return {"legal": self.legal, "violations": violations, "choices": self.choices, "units": self.table.units}


def check_setup(
    setup: Setup, tolerance: float | None = None, partial: bool = False, with_moves: bool = True
) -> Verdict:
    """Check an open table. `tolerance` is the inches forgiven on a distance; None is the game's default.

    Working out the move that mends each violation takes longer than finding them, so it can be left out.
    """
    table, findings = best_reading(setup, tolerance, partial)
    findings.sort(key=lambda finding: finding.rule.severity != "error")
    worth_moving = with_moves and any(finding.movable for finding in findings) and len(findings) <= _MOST_LISTED
    mender = MoveFinder(table, findings) if worth_moving else None
    moves = [mender.move_for(finding) if mender and n < _MOST_MOVES else None for n, finding in enumerate(findings)]
    return Verdict(tuple(_violation_of(*pair, table) for pair in zip(findings, moves, strict=True)), table)


def violations_of(findings: Iterable[Finding], table: Table, partial: bool = False) -> tuple[Violation, ...]:
    """Turn findings into violations, errors first, with no move worked out."""
    counted = [finding for finding in findings if not (partial and finding.unfinished)]
    return tuple(_violation_of(f, None, table) for f in sorted(counted, key=lambda f: f.rule.severity != "error"))


def best_reading(setup: Setup, tolerance: float | None = None, partial: bool = False) -> tuple[Table, list[Finding]]:
    """Find the choices with the fewest errors, then the least distance in error, then the fewest warnings.

    On a `partial` table, what adding pieces could mend is left out. So it is on one that players are still setting up.
    """
    table = replace(setup.table(), tolerance=setup.game.tolerance.scaled_to(tolerance))
    progress = Progress(setup, table) if partial or setup.players_place else None
    partial = partial or bool(progress and progress.pieces_left)
    best, findings = _best_choices(table, setup, partial)
    if partial and not setup.players_place:
        tried = [_best_choices(other, setup, partial) for other in _with_members_missing(table, findings)]
        best, findings = min([(best, findings), *tried], key=lambda pair: _badness(pair[1]))
        findings = _still_found(findings, best, _with_ground_filled(best))
        progress = Progress(setup, best)
    if progress:
        findings = [f for f in findings if not any(key in best.pieces and best.pieces[key].waits for key in f.pieces)]
        findings += progress.out_of_turn()
    # At a stage that changes the rules, play has begun and models may be gone, so only the budget can be judged.
    stage = setup.scenario.stages.get(setup.stage or "")
    whole_teams = () if stage and (stage.rules or stage.drop) else setup.teams
    return best, findings + [f for f in team_findings(best, whole_teams, setup.eb) if not (partial and f.unfinished)]


def _first_findings(rule: Rule, table: Table, partial: bool) -> list[Finding]:
    """List a rule's findings. Past the limit, one last finding says that there are more."""
    found = (finding for finding in rule.violations(table) if not (partial and finding.unfinished))
    findings = list(islice(found, _MOST_LISTED))
    if next(found, None):
        text = f"The rule {rule.id} is broken more than {_MOST_LISTED} times, and the rest are not listed."
        findings.append(Finding(rule, (), text, advice="Mend those, then check again."))
    return findings


def _still_found(findings: list[Finding], table: Table, fuller: Table) -> list[Finding]:
    """Drop the findings about a piece that is right where it stands on the fuller table."""
    if fuller is table:
        return findings
    rules = [rule for rule in table.scenario.rules if any(f.rule.id == rule.id for f in findings)]
    left = {(rule.id, key) for rule in rules for found in _first_findings(rule, fuller, False) for key in found.movable}
    return [f for f in findings if not f.movable or any((f.rule.id, key) in left for key in f.movable)]


def hangs_on_choices(rule: Rule, table: Table) -> bool:
    """Whether the rule may read otherwise under another of the players' choices."""
    chosen = {*table.scenario.choices, *table.scenario.places, *FAMILIES, "on-table-if-room"}
    return not chosen.isdisjoint(rule.words_used())


def _best_choices(table: Table, setup: Setup, partial: bool) -> tuple[Table, list[Finding]]:
    rules = [rule for rule in table.scenario.rules if rule.severity != "generate-only"]
    settled = {r.id: _first_findings(r, table, partial) for r in rules if not hangs_on_choices(r, table)}
    least = sum(len(findings) for findings in settled.values())

    def judged(reading: Table, most_errors: float) -> list[Finding] | None:
        found = dict(settled)
        for rule in (rule for rule in rules if rule.id not in settled):
            found[rule.id] = _first_findings(rule, reading, partial)
            if sum(f.rule.severity == "error" for findings in found.values() for f in findings) > most_errors:
                return None
        return [*(finding for rule in rules for finding in found[rule.id]), *record_findings(setup, reading)]

    best: tuple[Table, list[Finding]] | None = None
    for reading in readings(table, setup):
        findings = judged(reading, _badness(best[1])[0] if best else inf)
        if findings is not None and (best is None or _badness(findings) < _badness(best[1])):
            best = reading, findings
            if len(findings) == least:
                break
    assert best
    return best


def binding_choices(setup: Setup) -> Mapping[str, int | str]:
    """Return the choices that are no mere hints: those that were pinned, or made in turn."""
    pinned = setup.options.get("choices")
    named = setup.choices if setup.players_place else pinned if isinstance(pinned, Mapping) else ()
    return {name: value for name, value in setup.choices.items() if name in named}


def readings(table: Table, setup: Setup) -> Iterator[Table]:
    """Yield the table under each way of making the choices. The file's own hints come first, and so win a tie."""
    open_choices = {name: choice for name, choice in table.scenario.choices.items() if choice.is_place}
    made = binding_choices(setup)
    for turned in (False, True) if table.board.is_square else (False,):
        board = replace(table.board, turned=turned)
        options = []
        for name, choice in open_choices.items():
            offered = sorted(choice.features(board), key=lambda feature: feature.word != setup.choices.get(name))
            either_way = [*offered, *choice.features(replace(board, turned=not turned))]
            is_bound = any(feature.word == made.get(name) for feature in either_way)
            options.append([feature for feature in offered if not is_bound or feature.word == made[name]])
        for features in product(*options):
            yield replace(table, board=board, choices=dict(zip(open_choices, features, strict=True)))


def _badness(findings: list[Finding]) -> tuple[float, ...]:
    errors = [finding.miss for finding in findings if finding.rule.severity == "error"]
    warnings = [finding.miss for finding in findings if finding.rule.severity != "error"]
    return len(errors), round(sum(errors), 4), len(warnings), round(sum(warnings), 4)


def _violation_of(finding: Finding, move: Move | None, table: Table) -> Violation:
    def number(value: float | None) -> float | None:
        return in_unit(value, table.units, 4) if finding.is_length and value is not None else value

    return Violation(
        rule=finding.rule.id,
        severity=finding.rule.severity,
        pieces=finding.pieces,
        measured=number(finding.measured),
        required=number(finding.required),
        message=_message([finding], move, table),
        move=move and (move.piece, in_unit(move.east, table.units), in_unit(move.north, table.units)),
        riders=move.riders if move else (),
        is_length=finding.is_length,
        cause=(finding, move),
    )


def _as_one(faults: Sequence[Violation], table: Table) -> Violation:
    """Join the violations of one piece. Each rule is told by its worst miss."""
    findings = [fault.cause[0] for fault in faults if fault.cause]
    rules = dict.fromkeys(fault.rule for fault in faults if fault.severity == faults[0].severity)
    worst = [max((f for f in findings if f.rule.id == rule), key=lambda f: f.miss) for rule in rules]
    mended = next((fault for fault in faults if fault.move), faults[0])
    # Errors leave no room for warnings, but for one that is missed by more, and so explains a longer move.
    worst += [f for f in findings if mended.move and f.is_length and f.miss > max(one.miss for one in worst)][:1]
    return replace(
        faults[0],
        rule=", ".join(rules),
        pieces=tuple(dict.fromkeys([str(mended.misplaced), *(key for fault in faults for key in fault.pieces)])),
        message=_message(worst, mended.cause and mended.cause[1], table),
        measured=next(fault.measured for fault in faults if fault.cause and fault.cause[0] is worst[0]),
        move=mended.move,
        riders=mended.riders,
    )


def _message(findings: Sequence[Finding], move: Move | None, table: Table) -> str:
    """Say what is wrong, the move that mends it, and any advice. A piece that was just named is "it"."""
    sentences, subject = [], None
    for finding in findings:
        titles = (table.pieces[key].title for key in finding.pieces if key in table.pieces)
        before, subject = subject, next((title for title in titles if finding.text.startswith(f"{title} ")), None)
        sentences.append(finding.text.replace(subject, "It", 1) if subject and subject == before else finding.text)
    if move:
        title = table.pieces[move.piece].title
        riders = [table.pieces[key].name_and_id for key in move.riders]
        along = listed(riders) if len(riders) <= 4 else f"the {len(riders)} pieces on or against it"
        how = f"{move.words(table)}{f', and {along} with it' if riders else ''}"
        sentences.append(f"Move {'it' if title == subject else table.pieces[move.piece].name_and_id} {how}.")
    # Another way to mend one fault would leave the others, which the move mends too.
    advice = () if move and findings[1:] else (finding.rule.advice or finding.advice for finding in findings)
    rulings = (f"(Our ruling: {finding.rule.ruling})" for finding in findings if finding.rule.ruling)
    return joined([*sentences, *dict.fromkeys(advice), *dict.fromkeys(rulings)])


def _with_members_missing(table: Table, findings: Sequence[Finding]) -> Iterator[Table]:
    """Yield the table as it reads if a member at fault is only scenery, and the true one is yet to come."""
    faulted = {key for f in findings if f.rule.severity == "error" for key in f.movable or f.pieces}
    centre = shapely.Point(table.board.centre)
    for name, group in table.scenario.groups.items():
        members = sorted(table.groups[name])
        pieces = [table.pieces[key] for key in members]
        if faulted.isdisjoint(members):
            continue
        if group.tag and not any(group.tag in piece.tags for piece in pieces):
            yield table.with_group(name, frozenset())
        # One that takes up the centre leaves no room for another there.
        doubtful = [piece for piece in pieces if group.nearest_centre and not piece.shape.polygon.covers(centre)]
        ways = (way for size in range(1, len(doubtful) + 1) for way in combinations(doubtful, size))
        for way in islice(ways, _MOST_WAYS):
            if may_add(way[0], len(way), table):
                yield table.with_group(name, frozenset(members) - {piece.id for piece in way})


def _with_ground_filled(table: Table) -> Table:
    """Return the table as it will be once a half or quarter that is partly filled, as with water, is full."""
    for rule in (rule for rule in table.scenario.rules if isinstance(rule, Fills)):
        for first in (table.pieces[f.pieces[0]] for f in rule.violations(table) if f.unfinished):
            for area in rule.fills.features(table):
                form = Form(outline=tuple(map(tuple, shapely.get_coordinates(table.board.geometry(area))[:-1])))
                rest = replace(first, id=f"{first.id}\n{area.name}", form=form, at=(0.0, 0.0), angle=0.0)
                table = table.with_pieces([rest])
    return table


def with_members_swapped(table: Table, findings: Sequence[Finding]) -> Iterator[Table]:
    """Yield the table as it reads if a member at fault stands in for one that has strayed from the centre."""
    faulted = {key for finding in findings for key in finding.movable or finding.pieces}
    for name, group in table.scenario.groups.items():
        members = table.groups[name]
        if not group.nearest_centre or faulted.isdisjoint(members):
            continue
        others = [piece.id for piece in table.placed(group.among) if piece.id not in members]
        swaps = ((member, other) for other in others for member in sorted(members & faulted))
        for member, other in islice(swaps, _MOST_WAYS):
            yield table.with_group(name, members - {member} | {other})


def is_of_faction(team: Team, models: Sequence[Piece], finale: Finale) -> bool:
    """Whether the team's name or a keyword of any of its models names the faction, in the singular or the plural."""
    stem = keyword(finale.faction).removesuffix("s").replace("-", "")
    names = (team.name, *(tag for model in models for tag in model.tags))
    return any(stem in keyword(name).replace("-", "") for name in names)


def finale_findings(table: Table, teams: Mapping[str, Team]) -> Iterator[Finding]:
    """Warn where the team in the finale's role is not of its faction, or has too little Street Cred."""
    finale = table.scenario.finale
    if not finale or not (team := teams.get(finale.role)):
        return
    rule, meant = list_warning("finale"), f"{table.scenario.name} is meant for a {finale.faction} {finale.role}"
    if not is_of_faction(team, models_of(table, finale.role), finale):
        others = [other for role, other in teams.items() if is_of_faction(other, models_of(table, role), finale)]
        advice = f"Give that role to {others[0].name}." if others else "If it is one, give a model that keyword."
        yield Finding(rule, (), f"{meant}, and {team.name} only stands in for one.", advice=advice)
    elif team.street_cred < finale.street_cred:
        text = f"{meant} with {finale.street_cred} or more Street Cred, and {team.name} has {team.street_cred}."
        yield Finding(rule, (), text, team.street_cred, finale.street_cred, is_length=False)


def record_findings(setup: Setup, table: Table) -> Iterator[Finding]:
    """Check the secrets, choices, tags and Control that a setup records. A record that is left out is no error."""
    scenario = table.scenario
    if scenario.control and setup.control not in (None, scenario.control):
        text = f"In {scenario.name} the {scenario.control} team {setup.game.first_turn}, not the {setup.control} team."
        advice = Message(Setting("Write", "control", (scenario.control,)), ".")
        yield Finding(error_rule("control"), (), text, advice=advice)
    stepped = {tag for step in scenario.setup for tag in step.only.tags}
    for piece in setup.pieces:
        yield from _slips(piece, stepped)
    yield from finale_findings(table, setup.teams)
    for rule in (rule for rule in scenario.rules if isinstance(rule, Points) and rule.severity != "generate-only"):
        yield from rule.doubts(table)
    open_choices = [name for name, choice in scenario.choices.items() if not choice.secret]
    for name in setup.choices:
        if name not in open_choices:
            text = f"{scenario.name} has {unknown('open choice', name, open_choices)}"
            yield Finding(warning_rule("choices"), (), text)
    values = {name: str(secret.value) for name, secret in setup.secrets.items()}
    values |= {n: str(v) for n, v in setup.choices.items() if n in open_choices and not scenario.choices[n].is_place}
    for name, value in values.items():
        choice = scenario.choices[name]
        options = choice.options(table)
        for half in choice.overlap_of or ():
            if values.get(half) in scenario.choices[half].options(table):
                options = [quarter for quarter in options if values[half] in quarter.split("-")]
        if value not in options:
            wanted = with_article(choice.among_pieces.noun(table)) if choice.among_pieces else listed(options, "or")
            text = f"{capitalised(choice.called or name)} is {value} and must be {wanted}."
            advice = f"Choose {listed(options, 'or')}." if choice.among_pieces and options else ""
            yield Finding(error_rule(name), (value,) if value in table.pieces else (), text, advice=advice)
        elif choice.among_values:
            yield from _named_marker(name, value, table)


def _named_marker(name: str, value: str, table: Table) -> Iterator[Finding]:
    """Find a choice of a marker by its value, where some of the markers have values and none has that one."""
    choice, steps = table.scenario.choices[name], table.scenario.setup
    kinds = {kind for step in steps if set(step.values) == set(choice.among_values) for kind in step.kind}
    markers = [piece for piece in table.pieces.values() if piece.kind in kinds]
    blank = tuple(piece.id for piece in markers if piece.value is None)
    if 0 < len(blank) < len(markers) and not any(str(piece.value) == value for piece in markers):
        text = f"{capitalised(choice.called or name)} is {value}, and none of the markers with a value has that one."
        advice = "Give every marker its value, or none of them."
        yield Finding(error_rule(name), blank, text, advice=advice, unfinished=True)


def _slips(piece: Piece, stepped: Collection[str]) -> Iterator[Finding]:
    """Warn of a tag that is nearly one that the rules know, since it is most likely that one, mistyped."""
    known = (LEADER, GONK, SPECIAL_DEPLOYMENT)
    for tag in (tag for tag in piece.tags if tag not in known and tag not in stepped):
        within = (word for word in known if word in tag.split("-"))
        if meant := closest(tag, known, 0.8) or next(within, None):
            text = f'{piece.title} has the tag "{tag}", which no rule knows. Did you mean "{meant}"?'
            yield Finding(warning_rule("tags"), (piece.id,), text)
