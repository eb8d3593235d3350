"""The list of pieces for a table: the scenario's own, the teams and those that are kept; and at last their ids."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from ...constraints.errors import BadInput
from ...constraints.model.pieces import GONK, LEADER, Piece, free_id
from ...constraints.model.scenario import SetupStep
from ...constraints.model.selectors import share_of
from ...constraints.model.table import Table
from ...constraints.model.teams import id_prefix
from ...constraints.rules.amounts import reluctance_to_hold_back
from ...constraints.rules.rule_set import RuleSet
from ...constraints.words import with_article
from ...geometry.shapes import Form
from ..request.table_request import Request
from ..scenery.stock import Stock, barricade


@dataclass
class PieceList:
    """The pieces for a table. `steps` has the step that brought each, and an `optional` one may be left out."""

    request: Request
    table: Table
    stock: Stock
    rng: np.random.Generator
    steps: dict[str, SetupStep] = field(default_factory=dict)
    optional: set[str] = field(default_factory=set)

    def add(self, piece: Piece, step: SetupStep) -> Piece:
        """Add a piece, and give it an id if it has none."""
        if not piece.id:
            piece = replace(piece, id=free_id(self.table.game.kinds[piece.kind].prefix, self.table.pieces))
        if step.group:
            tag = self.table.scenario.groups[step.group].tag
            piece = replace(piece, tags=(*piece.tags, tag)) if tag and tag not in piece.tags else piece
            members = self.table.groups.get(step.group, frozenset()) | {piece.id}
            self.table = replace(self.table, groups={**self.table.groups, step.group: members})
        self.table = self.table.with_pieces([piece])
        self.steps[piece.id] = step
        return piece


def with_teams(request: Request, table: Table) -> Table:
    """Add the kept pieces, and beside them the models of the team files, or else enough plain ones."""
    table = table.with_pieces(request.kept)
    for role in request.models:
        prefix, team = id_prefix(role, table), request.lineup.teams.get(role)
        for model in team.models if team else _plain_models(request, role):
            table = table.with_pieces([replace(model, id=free_id(prefix, table.pieces), side=role)])
    return table


def _plain_models(request: Request, role: str) -> list[Piece]:
    """Make the models that the kept ones leave wanting, for a team with the game's share of each rank."""
    size, kind = request.models[role], request.game.kinds["model"]
    ranks = request.game.team.tags_for(size)
    for model in (piece for piece in request.kept if piece.kind == "model" and piece.side == role and ranks):
        rank = tuple(tag for tag in model.tags if tag in request.game.team.ranks)
        del ranks[next((index for index, other in enumerate(ranks) if other == rank), -1)]
    return [Piece("", "model", kind.traits, kind.form(request.measures), tags=rank) for rank in ranks]


def list_pieces(request: Request, table: Table, rng: np.random.Generator) -> PieceList:
    """Follow the scenario's steps on a table that has its teams and its choices. A kept piece serves where it can."""
    result = PieceList(request, replace(table, groups={}), Stock(request), rng)
    for step in table.scenario.setup:
        if step.team:
            _deploy(result, step)
        elif step.fill:
            _fill(result, step)
        elif step.kind:
            _bring(result, step)
    for piece in result.table.pieces.values():
        step = result.steps.setdefault(piece.id, SetupStep.model_construct(team=piece.side))
        if piece.waits and not piece.supports and (seat := step.seat(piece, result.table)):
            hosts = [host.id for host in result.table.select(seat.hosts.anywhere) if host.id not in result.optional]
            result.table = result.table.with_pieces([seat.taken(piece, *hosts[:1])])
    return result


def _deploy(result: PieceList, step: SetupStep) -> None:
    table, kept = result.table, {piece.id for piece in result.request.kept}
    team = [model for model in table.select(step.only) if model.kind == "model" and model.side == step.team]
    # Teams roll dice of their own, so that one more model moves no terrain.
    order = result.request.dice("team", step.team).permutation(len(team))
    waiting = [team[index] for index in order if team[index].id not in result.steps]
    if step.count is not None:
        # A kept model that is already on the table fills the step first; a player picks the Leader, and Gonks last.
        waiting = [model for model in waiting if model.id not in kept or model.reserve == (step.reserve is True)]
        waiting.sort(key=lambda model: (model.id not in kept, GONK in model.tags, LEADER not in model.tags))
        way = 1 if step.reserve is True else -1
        waiting.sort(key=lambda model: (model.id not in kept, way * reluctance_to_hold_back(model, table)))
        waiting = waiting[: share_of(step.count, len(team))]
    for model in waiting:
        result.add(model if model.id in kept else replace(model, reserve=step.reserve is True), step)


def _bring(result: PieceList, step: SetupStep) -> None:
    wanted = 1 if step.count is None else int(step.count)
    kept = _kept_for(result, step)[:wanted]
    for piece in kept:
        result.add(piece, step)
    for number in range(len(kept), wanted):
        optional = step.at_least is not None and number >= step.at_least
        has_spare = not result.request.keeps_all_terrain and result.stock.count(step.kind) > _count_owed(result, step)
        if optional and not has_spare:
            break
        piece = replace(result.stock.take(step.kind, result.table), side=step.side, reserve=step.reserve is True)
        if (holder := step.carried_by or step.on_top_of or step.inside) and not result.table.select(holder.anywhere):
            cause = f"no earlier step brings {with_article(holder.noun(result.table))} to hold the {piece.kind}"
            raise BadInput(f"{result.table.scenario.name}: {cause}. Mend the order of its steps, or the teams.")
        if step.carried_by:
            carriers = [model for model in result.table.select(step.carried_by) if model.kind == "model"]
            piece = replace(piece, carried_by=carriers[result.rng.integers(len(carriers))].id if carriers else None)
        elif step.on_top_of:
            # For now, so that the list can be checked: which piece it stands on is settled when that one is placed.
            hosts = [host for host in result.table.select(step.on_top_of.anywhere) if host.deployed]
            hosts = [host for host in hosts if host.id not in result.optional]
            taken = {key for other in kept for key in other.on_top_of}
            hosts = [host for host in hosts if host.id not in taken] or hosts
            piece = replace(piece, on_top_of=(hosts[number % len(hosts)].id,) if hosts else ())
        added = result.add(piece, step)
        result.optional |= {added.id} if optional else set()


def _count_owed(result: PieceList, step: SetupStep) -> int:
    """Count the pieces of this step's kind that the later steps cannot do without."""
    steps = result.table.scenario.setup
    later = steps[next(index for index, other in enumerate(steps) if other is step) + 1 :]
    alike = [other for other in later if other.kind == step.kind]
    return sum(int(other.count or 1 if other.at_least is None else other.at_least) for other in alike)


def _kept_for(result: PieceList, step: SetupStep) -> list[Piece]:
    table = result.table
    kept = [piece for piece in result.request.kept if piece.id not in result.steps]
    if not step.group:
        kept = [piece for piece in kept if piece.kind in step.kind]
        if hosts := step.on_top_of or step.inside:
            return [piece for piece in kept if any(hosts.matches(b, table) for b in table.beneath(piece))]
        return [piece for piece in kept if not (piece.is_a("terrain") and piece.supports)]
    group = table.scenario.groups[step.group]
    members = group.members(table)
    table = replace(table, groups={**table.groups, step.group: members})
    if group.tag and len(members) != step.count:
        return []
    rule_set = RuleSet(table.plain_rules("error"))
    return [piece for piece in kept if piece.id in members and len(rule_set.allowed(piece, piece.pose, table))]


def _fill(result: PieceList, step: SetupStep) -> None:
    """Add one piece the size of an area, or a row of pieces along a line."""
    assert step.fill
    table, kind = result.table, result.table.game.kinds[step.kind[0]]
    for feature in step.fill.features(table):
        ground = table.board.geometry(feature)
        if ground.length == 0 or feature.kind == "edge":
            raise BadInput(
                f"{table.scenario.name}: a step can fill a half, a quarter or a midline, not {feature.name}."
            )
        if not ground.area:
            symmetric = result.request.given.symmetric
            for piece in barricade(ground, step.kind, result.table, result.stock, result.rng, symmetric):
                result.add(piece, step)
        elif not any(piece.kind == step.kind[0] for piece in result.request.kept):
            west, south, east, north = ground.bounds
            form, middle = Form(size=(east - west, north - south)), ((west + east) / 2, (south + north) / 2)
            result.add(Piece("", step.kind[0], kind.traits, form, middle), step)


def finished_pieces(table: Table, piece_list: PieceList) -> tuple[Piece, ...]:
    """Sort and number the pieces, terrain and tokens from north-west to south-east, so that an id is easy to find."""
    kinds, roles = list(table.game.kinds), table.scenario.roles
    fixed = {piece.id for piece in piece_list.request.kept} | {p.id for p in table.pieces.values() if p.kind == "model"}

    def reading_order(piece: Piece) -> tuple[float, ...]:
        x, y = piece.pose.middles[0] if piece.at else (0, -table.board.height)
        return (table.board.height - y) // (table.board.height / 3), x, len(piece.supports)

    def file_order(piece: Piece) -> tuple[int, int, int, str]:
        team = roles.index(piece.side or "") if piece.kind == "model" else 0
        return kinds.index(piece.kind), team, len(piece.id), piece.id

    pieces, names = sorted(table.pieces.values(), key=reading_order), {key: key for key in fixed}
    for piece in (piece for piece in pieces if piece.id not in fixed):
        names[piece.id] = free_id(table.game.kinds[piece.kind].prefix, set(names.values()))
    values: dict[str, int | str | None] = {**_deal_values(pieces, piece_list)}
    if piece_list.request.leaves_secrets_blank:
        values |= {piece.id: None for hidden in table.scenario.face_down for piece in table.select(hidden.pieces)}
    finished = (
        replace(
            table.game.with_look(p),
            id=names[p.id],
            on_top_of=tuple(names[host] for host in p.on_top_of),
            inside=p.inside and names[p.inside],
            value=values.get(p.id, p.value),
            form=p.form if p.id in fixed else p.form.rounded(lambda size: float(table.tape.round_lengths(size, 6))),
            angle=p.angle if p.id in fixed else _plain_angle(p, table),
        )
        for p in pieces
    )
    return tuple(sorted(finished, key=file_order))


def _deal_values(pieces: list[Piece], piece_list: PieceList) -> dict[str, int | str]:
    """Deal the markers' values after their ids, so that neither an id nor a place tells a value."""
    dealt: dict[str, int | str] = {}
    for number, step in enumerate(piece_list.table.scenario.setup):
        markers = [piece for piece in pieces if piece_list.steps[piece.id] is step]
        # Steps with the same values share one set of markers.
        values = [dealt.get(p.id, p.value) for p in pieces if piece_list.steps[p.id].values == step.values]
        used = Counter(value for value in values if value is not None)
        deck = list((Counter(step.values) - used).elements())
        shuffled = piece_list.request.dice("values", number).permutation(len(deck))
        blank = [piece for piece in markers if piece.value is None]
        dealt |= {piece.id: deck[index] for piece, index in zip(blank, shuffled, strict=False)}
    return dealt


def _plain_angle(piece: Piece, table: Table) -> float:
    """Reduce the angle of a box with no front, which is the same after half a turn."""
    has_front = piece.form.wall or piece.form.outline or piece.is_a("doors") or table.game.kinds[piece.kind].fittings
    return piece.angle if has_front else piece.angle % 180
