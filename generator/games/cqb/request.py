"""What a game master asks for, with every option validated and every open choice made, and the hostile force."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from ....constraints.errors import BadInput, BadOption, unknown
from ....constraints.games.cqb.raid import COVER, EVIDENCE, HOSTAGE, MARKER, STRONG, WEAK, Raid, RaidPiece
from ....constraints.games.cqb.scenario import HOSTILE, MISSION, RESPONSE, RaidScenario
from ....constraints.games.cqb.site import ANCHOR, CONCEALED, KEYCARD, LOCKED, PREPARED, PRIORITY, WEAKENED, Site
from ....constraints.model.setup import all_measures
from ....constraints.words import keyword
from ....geometry.lengths import in_unit
from ....scenarios.catalogue import load_game
from ....scenarios.games.cqb.plans import FloorPlan, make_usable, plan_data, read_site
from ....scenarios.games.options import RaidOptions
from ...request.table_request import dice, parse_team_sizes, read_measures
from .entries import entry_word
from .floorspace import Floorspace, untagged

_MOST_FIGURES = 60
_SITE, _ANY = "site", ("", "random", "any")

Group = list[str]  # the profiles under one marker


class RaidRequest:
    """The settled options for a raid, with either a `plan` or a `site_type`. `options` is what the file records.

    A raid in another's building keeps its mission, doctrines and forces, unless they are given.
    """

    def __init__(self, scenario: RaidScenario, seed: int, asked: RaidOptions) -> None:
        self.scenario, self.seed, self.game = scenario, seed, load_game(scenario.game)
        self.effort, self.secrets_blank = asked.effort, asked.secrets == "blank"
        source: Raid | None = asked.source
        if source and asked.site is not None:
            raise BadInput("--site and --from each give a building. Leave one out.")
        overrides = read_measures(asked.measures or {}, self.game, scenario)
        self.measures = all_measures(self.game, scenario, {**(source.measures if source else {}), **overrides})
        self.entries, keep = _split(asked.entry), _split(asked.keep)
        given, pinned = _doctrines(asked.doctrine or (), scenario), _read_pinned(asked.choices or {}, scenario)
        type_id = None if source else _site_type(asked.site, scenario, self.entries, self.dice(_SITE))
        plan = make_usable(_kept(source, keep), "--from") if source else None
        if asked.site is not None and not type_id:
            plan = read_site(asked.site, self.game, self.measures)
        self.site_type = scenario.sites[type_id] if type_id else None
        self.doctrine = self._default_doctrines(source) | given
        self.faction = scenario.doctrines.hostile[self.doctrine[HOSTILE]]
        self.edge = scenario.doctrines.response[self.doctrine[RESPONSE]]
        self.plan = plan and _clear_plan(plan, bool(self.faction.keycard_doors))
        missions = [name for name in scenario.missions if source and name == source.choices.get(MISSION)]
        self.mission_id = pinned.get(MISSION) or self.dice(MISSION).choice(missions or list(scenario.missions))
        self.mission, self.anchor = scenario.missions[self.mission_id], pinned.get(ANCHOR)
        self.squad, self.hostiles = _forces(asked.models, scenario, source)
        self.options = asked.recorded(
            site=None if source or asked.site is None else plan_data(plan) if plan else type_id,
            models=[self.squad, self.hostiles],
            doctrine=list(given.values()),
            entry=self.entries,
            choices=pinned,
            secrets="blank" if self.secrets_blank else None,
            measures={name: in_unit(length, self.game.units) for name, length in overrides.items()},
            keep=(keep or [_SITE]) if source else None,
        )

    def dice(self, *purpose: object) -> Random:
        return raid_dice(self.seed, *purpose)

    def floorspace(self, site: Site, pieces: Sequence[RaidPiece] = ()) -> Floorspace:
        return Floorspace(site, self.game, self.measures, pieces)

    def _default_doctrines(self, source: Raid | None) -> dict[str, str]:
        """Take each side's doctrine from the earlier raid, or else roll one. The hostile one suits the type of site."""
        sides = {side: list(doctrines) for side, doctrines in self.scenario.doctrines}
        before = {side: name for side, name in source.doctrine.items() if name in sides[side]} if source else {}
        if self.site_type and self.site_type.factions:
            sides[HOSTILE] = list(self.site_type.factions)
        return {side: self.dice(side).choice(names) for side, names in sides.items()} | before


def raid_dice(seed: int, *purpose: object) -> Random:
    """Make the dice for one purpose in a raid."""
    return Random(int(dice(seed, "raid", *purpose).integers(2**63)))


def _split(typed: Sequence[str]) -> list[str]:
    return [word.strip() for text in typed for word in str(text).split(",") if word.strip()]


def _site_type(typed: object, scenario: RaidScenario, entries: Sequence[str], dice: Random) -> str | None:
    """Pick the type of site, or None for a floor plan. If none is named, it has the entries that are asked for."""
    if typed is None or (isinstance(typed, str) and keyword(typed) in _ANY[1:]):
        wanted = {entry_word(entry, scenario) for entry in entries} & scenario.ways_in.keys()
        ways = {key: {w for room in site.rooms.values() for w in room.ways_in} for key, site in scenario.sites.items()}
        return dice.choice([name for name in ways if wanted <= ways[name]] or list(ways))
    if not isinstance(typed, str):
        return None
    for name, site in scenario.sites.items():
        longer = keyword(site.name)
        if keyword(typed) in (name, longer, longer.partition("-with-")[0], name.replace("-", "")):
            return name
    if "." in typed or len(Path(typed).parts) > 1 or Path(typed[:200]).is_file():
        return None
    raise BadOption("site", f"{unknown('type of site', typed, scenario.sites)} A floor-plan file will also do.")


def _doctrines(typed: str | Sequence[str] | Mapping[str, str], scenario: RaidScenario) -> dict[str, str]:
    """Read either side's doctrine or both, since an id says whose it is."""
    words = _split([typed] if isinstance(typed, str) else list(typed.values() if isinstance(typed, Mapping) else typed))
    side_of = {name: side for side, doctrines in scenario.doctrines for name in doctrines}
    given: dict[str, str] = {}
    for word in (word for word in map(keyword, words) if word not in _ANY):
        if word not in side_of:
            raise BadOption("doctrine", unknown("doctrine", word, side_of))
        if side_of[word] in given:
            both = f"{given[side_of[word]]} and {word} are both {side_of[word]} doctrines"
            raise BadOption("doctrine", f"{both}. Give at most one for each side.")
        given[side_of[word]] = word
    return {side: given[side] for side in (RESPONSE, HOSTILE) if side in given}


def _read_pinned(choices: Mapping[str, int | str], scenario: RaidScenario) -> dict[str, str]:
    pinned = {}
    for name, value in choices.items():
        if keyword(name) == ANCHOR:  # the building is not made yet, so the search looks for the room
            pinned[ANCHOR] = str(value)
            continue
        if keyword(name) != MISSION:
            raise BadOption("choices", unknown("choice", name, [MISSION, ANCHOR]))
        word = keyword(str(value))
        named = [key for key, m in scenario.missions.items() if word in (key, key.split("-")[0], keyword(m.name))]
        if not named:
            raise BadOption("choices", unknown(MISSION, value, scenario.missions))
        pinned[MISSION] = word if word in named else named[0]
    return pinned


def _forces(typed: str | int | Sequence[int] | None, scenario: RaidScenario, source: Raid | None) -> list[int]:
    if typed is not None:
        return parse_team_sizes(typed, scenario.roles, _MOST_FIGURES)
    squad, hostiles = (min(len(side), _MOST_FIGURES) for side in (source.squad, source.hostiles)) if source else (0, 0)
    return [squad or scenario.forces.response, hostiles or scenario.forces.hostile]


def _kept(source: Raid, keep: Sequence[str]) -> FloorPlan:
    """Keep the building with its cover, and the pieces that are named by id or kind, stripped of their secrets."""
    kinds = {keyword(word) for word in keep if word not in source.piece}
    if strange := kinds - {_SITE, "terrain", *source.game.kinds}:
        raise BadOption("keep", unknown("piece or kind", min(strange), [_SITE, *source.game.kinds, *source.piece]))
    pieces = [p for p in source.pieces if p.at and (p.id in keep or any(map(p.is_a, (COVER, *kinds))))]
    pieces = [piece for piece in pieces if piece.side != RESPONSE]
    for piece in pieces:
        if piece.belongs_indoors and piece.room not in source.site.room:
            raise BadOption("keep", f"{piece.title} is in no room, so it cannot stay. Move it, or leave it out.")
    return FloorPlan(source.site, tuple(_without_secrets(piece, source.site) for piece in pieces))


def _without_secrets(piece: RaidPiece, site: Site) -> RaidPiece:
    piece = replace(piece, on_top_of=(), inside=None, covers=piece.covers if piece.covers in site.opening else None)
    if piece.kind in (MARKER, EVIDENCE) or not piece.traits:
        piece = replace(piece, tags=(), value=None)
    return replace(piece, covers=None, profile=piece.profile or "weak") if piece.is_hostile else piece


def _clear_plan(plan: FloorPlan, keycards: bool) -> FloorPlan:
    """Undo what earlier defenders and doctrines made of the building."""
    rooms = [replace(r, posture=None, status=CONCEALED, tags=untagged(r.tags, PRIORITY)) for r in plan.site.rooms]
    openings = [replace(way, tags=untagged(way.tags, WEAKENED, PREPARED)) for way in plan.site.openings]
    for index, way in enumerate(openings):
        if KEYCARD in way.tags and not keycards:
            openings[index] = replace(way, state=LOCKED, tags=untagged(way.tags, KEYCARD))
    return replace(plan, site=replace(plan.site, rooms=tuple(rooms), openings=tuple(openings)))


@dataclass(frozen=True)
class HostileForce:
    """The hostiles, who start under markers but for the `sentries`. The first of the strong is the leader."""

    sentries: int
    strong: int
    weak: int
    civilians: int
    weak_together: int

    @classmethod
    def of(cls, request: RaidRequest, already_open: int, cramped: bool) -> "HostileForce":
        scenario, total = request.scenario, request.hostiles
        mission, open_under = request.mission, scenario.limits.open_share_under * total
        sentries = 0 if cramped else min(total // scenario.forces.hostiles_per_sentry, math.ceil(open_under) - 1)
        hidden = max(total - max(sentries, already_open), 1)
        strong = min(max(total // scenario.forces.hostiles_per_strong, 1), hidden)
        civilians = mission.hidden_civilians + (mission.stake == HOSTAGE)
        # Turning a marker over should not lay half of a small force bare.
        together, reveals = scenario.limits.weak_per_marker, request.edge.reveals
        together = 1 if reveals and sentries + reveals * together >= open_under else together
        return cls(max(sentries - already_open, 0), strong, hidden - strong, civilians, together)

    def markers_for(self, full_groups: int) -> int:
        """Count the markers that are needed if so many hide as many weak figures as they may."""
        return self.strong + self.weak - full_groups * (self.weak_together - 1) + self.civilians

    @property
    def full_groups(self) -> range:
        most = self.weak // self.weak_together
        return range(most // 2, most + 1)

    def markers(self, decoy_share: float, dice: Random) -> int:
        """Roll the number of markers before the figures pair off, so that it does not tell how they did."""
        most, least = self.markers_for(self.full_groups[0]), self.markers_for(self.full_groups[-1])
        wanted = max(round((most + least) / 2 / (1 - decoy_share)), most + 1) + dice.randint(0, 1)
        return wanted if decoy_share else most

    def groups(self, markers: int, dice: Random) -> list[Group]:
        """Group the figures for their markers. They bunch up where markers are short, so as to leave a decoy."""
        full = dice.choice([n for n in self.full_groups if self.markers_for(n) < markers] or [self.full_groups[-1]])
        singles = self.weak - full * self.weak_together
        return [[STRONG]] * self.strong + [[WEAK] * self.weak_together] * full + [[WEAK]] * singles
