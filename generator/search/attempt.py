"""One attempt at a table, in the order in which it would be built: fixed pieces, terrain, tokens, models."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import shapely

from ...constraints.pieces import Piece
from ...constraints.places import Place
from ...constraints.room import Room, last_spots
from ...constraints.rules.spacing import AtLeast, Away
from ...constraints.scenario import Step
from ...constraints.selectors import Selector
from ...constraints.table import Table
from ...geometry.shapes import Floats, Poses
from ..layout.ensembles import pair_up
from ..layout.plans import choose_plan
from ..layout.stock import claimed
from ..muster import Muster
from .candidates import Candidates, Party, Sampler, spots_for
from .draft import Judge, Stuck, draft
from .piece_aims import PieceAims
from .symmetry import opposite_of, twinned
from .terrain_aims import TerrainAims

_FURTHER = Step.model_construct()


class Attempt:
    """`thinning` scales the further terrain. With `tight_work`, the integer model takes over where a draft sticks."""

    def __init__(self, muster: Muster, thinning: float, tight_work: float = 0.0) -> None:
        self.muster, self.request, self.rng, self._tight_work = muster, muster.request, muster.rng, tight_work
        shelf = [piece.kind for piece in muster.stock.shelf]
        self.plan = choose_plan(muster.table, shelf, self.request.symmetric, self.rng)
        self.further = [
            muster.add(p, _FURTHER).id for p in muster.stock.further(muster.table, self.plan.mix, thinning, self.rng)
        ]
        muster.optional |= set() if self.request.use_all else set(self.further)
        # Rules share their pieces out in the order of the table, so that is shuffled: any model may guard a vault.
        self.table = replace(muster.table, pieces={key: muster.table.pieces[key] for key in muster.steps})
        self.symmetric = self.request.symmetric and all(
            opposite_of(piece, self.table) for piece in self.table.placed() if piece.is_a("open")
        )
        self.loose: list[Party] = []
        self.follows_plan = False  # enough terrain lines the plan's streets for them to be drawn
        self.evens_walks = False  # most tokens are free to go where both sides reach them alike

    def run(self) -> Table:
        """Raises `Stuck`."""
        standing = {piece.id for piece in self.table.placed()}
        self._place_fixed()
        large = [
            p for p in self.table.placed() if p.id not in standing and p.is_a("solid") and p.form.extent.min() >= 4
        ]
        if large and self.plan.doors is None:
            self.plan = self.plan.with_square_round(large, margin=1.5 if large[0].form.wall else 2.5)
        zones = self._deployment_points()
        self._place_terrain(zones)
        self._settle_hosts()
        self._place_fixed()
        self._place_rest(zones)
        return self.table

    def _waiting(self, *traits: str) -> list[Piece]:
        pieces = [piece for piece in self.table.pieces.values() if piece.deployed and not piece.at]
        return [piece for piece in pieces if any(piece.is_a(trait) for trait in traits)]

    def _sampler(self, *extra: AtLeast) -> Sampler:
        return Sampler(self.table, Room([*self.table.plain_rules(), *extra]), self.plan, self.rng)

    def _place_fixed(self) -> None:
        """Terrain and tokens that a rule gives an exact spot, or that go on top of a piece which is placed."""
        sampler = None
        for key in [piece.id for piece in self._waiting("terrain", "token") if piece.id not in self.further]:
            if self.table.pieces[key].at:
                continue
            sampler = sampler or self._sampler()
            piece = self.table.pieces[key]
            spots = spots_for(piece, self.table, sampler.room)
            if not all(self.table.pieces[host].at for host in piece.supports):
                continue
            if spots is None and piece.is_a("token") and piece.supports:
                self._put_on_top(piece, sampler)
            elif spots is not None:
                self._put_on_spot(piece, sampler)
                sampler = None if piece.is_a("terrain") else sampler  # new terrain gives rules more to share out

    def _put_on_spot(self, piece: Piece, sampler: Sampler) -> None:
        party = Party((piece.id,), optional=piece.id in self.muster.optional)
        if self.symmetric and piece.is_a("terrain"):
            peers = [p for p in self._waiting("terrain") if self.muster.steps[p.id] is self.muster.steps[piece.id]]
            if twin := twinned([piece, *(p for p in peers if p is not piece)], self.table, sampler)[0].get(piece.id):
                party = replace(party, twins=(twin,))
        self.table = draft([party], self.table, sampler, self._tidiness, self.loose)
        self.loose[:] = [other for other in self.loose if other != party]

    def _tidiness(self, offer: Candidates, table: Table) -> Floats:
        """On the quarter-inch grid, central rather than in a far corner, and well away from its like."""
        score = self.rng.random(len(offer))
        for key, poses in offer.poses.items():
            corner = poses.vertices[:, 0] * 4
            score -= np.abs(corner - np.round(corner)).sum(axis=1).clip(max=0.1) * (poses.angles % 90 == 0) * 20
            score += 2 * offer.merit  # in line with the plan
            score -= 0.06 * np.linalg.norm(poses.middles - table.board.centre, axis=1)
            for other in (other for other in table.placed() if other.kind == table.pieces[key].kind):
                score += 0.5 * np.linalg.norm(poses.middles - other.pose.middles, axis=1).clip(max=7)
        return score

    def _put_on_top(self, token: Piece, sampler: Sampler) -> None:
        middle = Poses.about(token.form, self.table.pieces[token.supports[0]].pose.middles).rounded()
        if not len(poses := sampler.room.legal(token, middle, self.table)):
            offer = sampler.sample(Party((token.id,)), self.table, 200)
            if not len(offer):
                raise Stuck(token)
            poses = offer.poses[token.id]
        self.table = self.table.with_pieces(
            [token.posed(poses, int(np.linalg.norm(poses.at - middle.at, axis=1).argmin()))]
        )

    def _deployment_points(self) -> dict[str, Floats]:
        """For each side, points at which its models may stand on the ground."""
        sampler, zones = self._sampler(), {}
        for role in self.table.scenario.roles:
            models = [p for p in self.table.pieces.values() if p.kind == "model" and p.side == role and p.deployed]
            points = [np.empty((0, 2))]
            for model in models:
                if model.at:
                    points.append(np.repeat(model.pose.at, 60 // len(models) + 1, axis=0))
                elif len(offer := sampler.sample(Party((model.id,)), self.table, 60 // len(models) + 1)):
                    points.append(offer.poses[model.id].at)
            zones[role] = self.rng.permutation(np.vstack(points))
        return zones

    def _parties(self, pieces: Sequence[Piece], sampler: Sampler) -> list[Party]:
        """With twins on a symmetric table, and with terrain paired where the rules let the two stand close."""
        twins, optional = {}, self.muster.optional
        if self.symmetric:
            twins, odd = twinned(pieces, self.table, sampler)
            for piece in odd:
                if piece.id in optional:
                    self.table = self.table.without([piece.id])
                elif piece.kind != "model":
                    self._try_centre(piece, sampler)
            pieces = [p for p in pieces if p.id in self.table.pieces and not self.table.pieces[p.id].at]
            pieces = [piece for piece in pieces if piece.id not in twins.values()]
        alone = Room([rule for rule in self.table.plain_rules("error", "warning") if rule.spaces_pieces])
        parties = []
        for group in pair_up(pieces, self.plan.pairing, self.rng):
            ids = [piece.id for piece in group]
            apart = len(group) == 2 and (
                (alone.clearance(*group, self.table) or 0) > 0.001
                or len({(key in optional, key in twins) for key in ids}) > 1
                or any(
                    rule.pieces.id
                    for p in group
                    for rule in sampler.room.about(p, self.table)
                    if len(rule.pieces.id) == 1
                )
            )
            for members in [ids[:1], ids[1:]] if apart else [ids]:
                parties.append(
                    Party(tuple(members), tuple(twins[k] for k in members if k in twins), members[0] in optional)
                )
        return parties

    def _try_centre(self, piece: Piece, sampler: Sampler) -> None:
        """The odd piece out is its own twin at the centre: on the ground, or for a token on what stands there."""
        centre = shapely.Point(self.table.board.centre)
        hosts = [p.id for p in self.table.placed() if p.is_a("solid") and p.shape.polygon.contains(centre)]
        piece = replace(piece, on_top_of=tuple(hosts[:1])) if piece.is_a("token") else piece
        table = self.table.with_pieces([piece])
        turns = [0.0] if piece.form.diameter else self.plan.angle + np.array([0.0, 90.0])
        poses = Poses.about(piece.form, np.tile(table.board.centre, (len(turns), 1)), turns).rounded()
        if len(poses := Room(sampler.room.rules).legal(piece, poses, table)):
            self.table = table.with_pieces([piece.posed(poses)])

    def _draft(self, parties: list[Party], sampler: Sampler, judge: Judge) -> bool:
        """False where the integer model had to do it."""
        try:
            self.table = draft(parties, self.table, sampler, judge, self.loose)
            return True
        except Stuck:
            if not self._tight_work:
                raise
            from .tight import MOST_PIECES, place_tightly

            table = self.table.without(key for party in parties if party.optional for key in party.ids)
            ids = [key for party in parties if not party.optional for key in party.ids]
            if len(ids) > MOST_PIECES or not (table := place_tightly(ids, table, sampler.room, self._tight_work)):
                raise
            self.table, self.loose = table, []
            return False

    def _place_terrain(self, zones: dict[str, Floats]) -> None:
        pieces, lane = self._waiting("terrain"), self.table.measures["lane"]
        pieces.sort(key=lambda piece: (piece.id in self.further, -claimed(piece, lane) * (piece.id in self.further)))
        tokens = tuple(piece.id for piece in self.table.placed() if piece.is_a("token"))
        away = Away.model_construct(distance=lane, source=Place.model_construct(pieces=Selector.only(*tokens)))
        way_to_tokens = AtLeast.model_construct(pieces=Selector.only(*(piece.id for piece in pieces)), at_least=away)
        sampler = self._sampler(*[way_to_tokens] * bool(tokens and pieces))
        aims = TerrainAims(self.table, zones, self.rng)
        parties = self._parties(pieces, sampler)
        parties.sort(key=lambda party: party.optional)
        if self._draft(parties, sampler, aims.judge) and self.request.effort and self.loose:
            from .improve import improve

            self.table = improve(self.table, self.loose, sampler, aims, self.request.effort)
        self.follows_plan = sum(len(p.ids) for p in self.loose if sampler.merits.get(p.members, 0) > 0) >= 5
        # From here on only further terrain may give way: tokens and rules hang on the scenario's own.
        self.loose = [party for party in self.loose if party.members[0] in self.further]

    def _settle_hosts(self) -> None:
        """Gives each token or model that goes on top of something its host: tokens each their own, spread out."""
        taken = [
            self.table.pieces[host] for token in self.table.placed() if token.is_a("token") for host in token.supports
        ]
        for piece in self._waiting("token", "model"):
            selector = self.muster.steps[piece.id].on_top_of
            hosts = [host for host in self.table.placed(selector) if host.id != piece.id] if selector else []
            if not hosts:
                self.table = self.table.with_pieces([replace(piece, on_top_of=())])
                continue
            twin = opposite_of(taken[-1], self.table) if self.symmetric and taken else None
            hosts = [host for host in hosts if host not in taken] or hosts

            host = twin if twin and twin in hosts else max(hosts, key=partial(self._appeal, taken=taken))
            taken += [host] * piece.is_a("token")
            self.table = self.table.with_pieces([replace(piece, on_top_of=(host.id,))])

    def _appeal(self, host: Piece, taken: list[Piece]) -> tuple[bool, float]:
        gaps = [float(np.linalg.norm(host.pose.middles - other.pose.middles)) for other in taken]
        is_own_twin = self.symmetric and opposite_of(host, self.table) is host
        return not is_own_twin, min([*gaps, 12]) * self.rng.uniform(0.6, 1)

    def _place_rest(self, zones: dict[str, Floats]) -> None:
        sampler = self._sampler()
        aims = PieceAims(self.table, zones, sampler.room)
        pieces = self._waiting("token", "model")
        parties = self._parties(pieces, sampler)
        tokens = sum(piece.is_a("token") for piece in pieces)
        self.evens_walks = tokens > sum(piece.is_a("token") for piece in self.table.placed())
        if self._tight_work and any(self.muster.steps[piece.id].reserve == "if-no-room" for piece in pieces):
            return self._deploy_while_room(parties, sampler, aims)
        if self._draft(parties, sampler, aims.judge) and self.request.effort:
            from .place import place

            self.table = place(self.table, parties, sampler, aims, self.request.effort, self.evens_walks)
        return None

    def _deploy_while_room(self, parties: list[Party], sampler: Sampler, aims: PieceAims) -> None:
        """The sides take turns, and a model for which no spot is left stays in reserve."""
        keys = [key for party in parties for key in party.ids]
        sides = [self.table.pieces[key].side for key in keys]
        for _, key in sorted((sides[:n].count(side) if side else -1, keys[n]) for n, side in enumerate(sides)):
            piece = self.table.pieces[key]
            if len(offer := sampler.sample(Party((key,)), self.table, 40)):
                self.table = offer.placed(int(aims.judge(offer, self.table).argmax()), self.table)
            elif self.muster.steps[key].reserve != "if-no-room":
                raise Stuck(piece)
            elif len(poses := last_spots(piece, self.table)):
                self.table = self.table.with_pieces([piece.posed(poses)])
            else:
                self.table = self.table.with_pieces([replace(piece, reserve=True)])
