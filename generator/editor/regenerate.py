"""New tables for the editor: from a scenario, or round the pieces that are locked. No name here is taken as a path."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from typing_extensions import TypedDict

from ...constraints.errors import BadInput, BadOption, BattlespaceError, unknown
from ...constraints.model.game import PLAN_NAMES
from ...constraints.model.pieces import Piece, free_id
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.words import counted, listed
from ...geometry.lengths import in_unit
from ...geometry.zones import Board
from ...scenarios.catalogue import built_in, load_game
from ...scenarios.event_file import has_events
from ...scenarios.kit_file import NO_KIT, Kit, find_kit, kit_data, terrain_among
from ...scenarios.options import flag_of
from ..api import check, generate, place
from ..mending.changes import with_ids
from ..registry import editing_for, plugin_for
from ..request.table_request import new_seed, team_sizes
from ..turns.play import leave_to_players
from .edit_pieces import disturbed
from .game_editing import recorded_kit
from .owned import key_of, own_kit, own_team, recall
from .requests import StartRequest

OWN_KIT = "own"
_TYPED_OPTIONS = ("kit", "site", "board", "models", "density", "plan", "sight", "seed", "units")
_TABLES_OWN = "the terrain on this table"
_UNROLLED_OPTIONS = ("kit", "use_all", "players_place")
_ROLLS = 12  # tables that are rolled in search of one on which the locked pieces are legal just as they were
# Notes that the search wrote about the last table. All others are the user's.
_STALE_NOTE = re.compile(
    r"The kit lacks|Left on the shelf|The open share is|The \w+ (is|are) not symmetric"
    r"|None of .+ entries is locked|.+ turned over the marker at"
)


class ScenarioCard(TypedDict):
    """A scenario, and what may be chosen for it."""

    id: str
    name: str
    summary: str | None
    roles: Sequence[str]
    isOwn: bool
    game: str
    credit: str
    board: list[float]
    units: str
    models: int
    options: list[str]
    kits: list[str]
    usualKit: str
    plans: Sequence[str]
    sites: dict[str, str]


def card_of(scenario: Scenario) -> ScenarioCard:
    """Describe a scenario for its card, and for the questions about its table."""
    game = load_game(scenario.game)
    return {
        "id": key_of(scenario),
        "name": scenario.name,
        "summary": scenario.summary,
        "roles": scenario.roles,
        "isOwn": bool(scenario.authorship),
        "game": game.name,
        "credit": game.credit,
        "board": [in_unit(side, game.units, 2) for side in scenario.board or game.board],
        "units": game.units,
        "models": game.team.models,
        "options": [*plugin_for(game).options.model_fields, *(["event"] if has_events(game) else [])],
        "kits": [kit for kit in built_in("kits") if kit in (*game.kits, scenario.kit)],
        "usualKit": game.kit_for(Board(*(scenario.board or game.board)), scenario.kit),
        "plans": PLAN_NAMES,
        "sites": {key: site.name for key, site in _sites(scenario).items()},
    }


def _sites(scenario: Scenario) -> Mapping[str, Any]:
    return getattr(scenario, "sites", {})


def start_table(scenario: Scenario, asked: StartRequest) -> Setup:
    """Generate a table from what the page asks for."""
    options: dict[str, Any] = {name: getattr(asked, name).strip() for name in _TYPED_OPTIONS}
    if asked.kit:
        among("kit", asked.kit, [*built_in("kits"), NO_KIT, OWN_KIT])
    if asked.site:
        among("site", asked.site, list(_sites(scenario)))
    if asked.kit == OWN_KIT or asked.own_lengths or asked.teams:
        options |= _owned_options(asked, scenario)
    options |= {"symmetric": asked.symmetric, "players_place": asked.players_place}
    return generate(scenario, **{name: value for name, value in options.items() if value})


def _owned_options(asked: StartRequest, scenario: Scenario) -> dict[str, Any]:
    game = load_game(scenario.game)
    owned = recall(game)
    options: dict[str, Any] = {"measures": owned.measures} if asked.own_lengths else {}
    if asked.kit == OWN_KIT:
        options["kit"] = own_kit(owned.kit, game)
    if asked.teams:
        own = {index: own_team(team, game) for index, team in enumerate(owned.teams) if index in asked.teams}
        if len(asked.teams) != len(scenario.roles) or not own or {*asked.teams} - {*own, None}:
            raise BadOption("teams", "one of those is no longer among your teams. Choose again.")
        sizes, rival = team_sizes(asked.models or None, game, scenario, None), next(iter(own.values()))
        teams = [
            editing_for(game).plain_team(game, sizes[role], rival) if index is None else own[index]
            for role, index in zip(scenario.roles, asked.teams, strict=True)
        ]
        options |= {"models": "", "teams": teams if asked.roll_off else dict(zip(scenario.roles, teams, strict=True))}
    return options


def among(what: str, name: str, names: Sequence[str]) -> str:
    """Return a name, and refuse one that is not built in."""
    if name not in names:
        raise BadInput(f"There is {unknown(f'built-in {what}', name, names)}")
    return name


def reroll_table(setup: Setup, locked: Collection[str], typed: Sequence[Piece] = ()) -> Setup:
    """Lay a table anew round the locked pieces. The teams stay who they are, and secrets are rolled anew.

    `typed` are the pieces of its file. One that comes back from the shelf has its id again, and no other takes it.
    """
    editing = editing_for(setup.game)
    held = editing.held_by_locks(setup, locked)
    source = _exactly_legal(setup, held)
    known = setup.with_pieces(piece for piece in typed if piece.is_a("terrain")).with_pieces(setup.pieces)
    for _ in range(_ROLLS):
        rolled = editing.with_locked(_with_own_ids(_rolled_round(source, held), known, held), setup, locked)
        if not disturbed(setup, rolled, locked) and check(rolled).legal:
            return _with_own_keys(rolled, setup)
    raise BadInput(f"No legal table was found that leaves the locked pieces as they are.\n{reroll_advice(True)}")


def _with_own_keys(rolled: Setup, before: Setup) -> Setup:
    """Give a rolled table what its user had written, and no more lengths or options than it needs."""
    lengths = before.lengths
    changed = {name: v for name, v in rolled.measures.items() if not math.isclose(v, lengths[name], abs_tol=1e-3)}
    # The kit that it was rolled from has the table's own terrain in it, and is not what the user owns.
    options = {key: value for key, value in rolled.options.items() if before.options and key not in _UNROLLED_OPTIONS}
    options |= {name: value for name, value in before.options.items() if name in _UNROLLED_OPTIONS}
    notes = dict.fromkeys((*(note for note in before.notes if not _STALE_NOTE.match(note)), *rolled.notes))
    own = {name: getattr(before, name) for name in ("title", "teams", "eb", "roll_off", "zones_only")}
    measures = {**before.measures, **changed}
    return replace(rolled, measures=measures, options=options, notes=tuple(notes), changes=(), **own)


def _with_own_ids(rolled: Setup, before: Setup, held: Collection[str]) -> Setup:
    """Give each piece that is still there its id, own tags and place in the list, by which its line of a file is kept.

    Tokens are paired with no regard to their values, so an id tells no secret. A raid keeps its building as it is.
    """
    if "kit" not in plugin_for(before.game).options.model_fields:
        return rolled
    group_tags = {group.tag for group in rolled.table().scenario.groups.values()}
    old = before.by_id
    ids = {p.id: p.id for p in rolled.pieces if p.id in old and (p.id in held or p.kind == "model")}
    for sort in (lambda p: (_sort_of(p), group_tags & {*p.tags}), _sort_of):
        for piece in (piece for piece in rolled.pieces if piece.id not in ids):
            if twin := next((key for key in old if key not in ids.values() and sort(old[key]) == sort(piece)), None):
                ids[piece.id] = twin
    for piece in (piece for piece in rolled.pieces if piece.id not in ids):
        ids[piece.id] = free_id(before.game.kinds[piece.kind].prefix, {*old, *ids.values()})

    def as_typed(piece: Piece) -> Piece:
        if not (twin := old.get(piece.id)) or piece.kind == "model":
            return piece
        tags = dict.fromkeys((*(tag for tag in twin.tags if tag not in group_tags), *piece.tags))
        form = piece.form if piece.is_water else twin.form  # as typed, and not rounded
        left_out = {"height_left_out": twin.height_left_out, "look_left_out": twin.look_left_out}
        return replace(piece, form=form, name=twin.name, tags=tuple(tags), **left_out)

    order = {key: number for number, key in enumerate(old)}
    rolled = with_ids(rolled, ids)
    pieces = sorted(map(as_typed, rolled.pieces), key=lambda piece: order.get(piece.id, len(order)))
    return replace(rolled, pieces=tuple(pieces))


def _sort_of(piece: Piece) -> object:
    return piece.shelved() if piece.is_a("terrain") and not piece.is_water else (piece.kind, piece.side)


def _exactly_legal(setup: Setup, locked: Collection[str]) -> Setup:
    """Mend what the checker forgives among the locked pieces, since the search forgives nothing."""

    def at_fault(tolerance: float | None) -> bool:
        errors = check(setup, tolerance=tolerance).errors
        return any(error.pieces and set(error.pieces) <= set(locked) for error in errors)

    forgiven = locked and setup.units != "sq" and at_fault(0) and not at_fault(None)
    return plugin_for(setup.game).fix(setup, (), 0.0) if forgiven else setup


def _rolled_round(setup: Setup, locked: Collection[str]) -> Setup:
    takes = plugin_for(setup.game).options.model_fields
    options = {name: v for name, v in setup.options.items() if name in takes and flag_of(takes[name]).survives_reroll}
    if isinstance(pinned := options.get("choices"), Mapping):
        # A piece that was pinned as a choice may have been removed since.
        gone = [name for name, c in setup.scenario.choices.items() if c.among_pieces and name not in setup.secrets]
        options["choices"] = {name: value for name, value in pinned.items() if name not in gone}
    if "kit" in takes and (kit := _kit_for(setup)[0]):
        options["kit"] = kit.recorded or kit_data(kit, setup.game.units)
    elif "kit" in takes:  # a table that names none is rolled from its own terrain
        own = Kit(_TABLES_OWN, tuple(terrain_among(setup.pieces).elements()), "")
        options |= {"kit": kit_data(own, setup.game.units), "use_all": True}
    # The search leaves to its players only what it does not keep, and here it keeps the teams.
    in_turn = setup.players_place and "kit" in takes
    options["players_place"] = setup.players_place and not in_turn
    models = [p for p in (_played_out(setup) if in_turn else setup).pieces if p.kind == "model" and p.id not in locked]
    # The search finds a place for each model that is lifted. On squares it goes into reserve.
    nowhere: dict[str, Any] = {"at": None, "on_top_of": (), "inside": None, "level": None}
    lifted = {model.id: replace(model, reserve=model.reserve or setup.units == "sq", **nowhere) for model in models}
    source = replace(setup, pieces=tuple(lifted.get(piece.id, piece) for piece in setup.pieces))
    # Water that was laid anew might cover a locked piece.
    keep = [p.id for p in setup.pieces if p.id in locked or p.id in lifted or (locked and p.is_water)]
    # With nothing to keep, `generate` would keep the terrain.
    options |= {"source": source if keep else replace(source, pieces=()), "keep": keep}

    def finished(seed: int) -> Setup:
        table = generate(setup.scenario, seed=seed, **options)
        return replace(table, options={**table.options, "keep": [key for key in keep if key not in lifted]})

    try:
        return leave_to_players(finished, new_seed()) if in_turn else generate(setup.scenario, **options)
    except BattlespaceError as error:
        raise BadInput(f"{error.reason}\n{reroll_advice(bool(locked))}") from None


def _played_out(setup: Setup) -> Setup:
    """Take the steps that are left, which settles who is in reserve."""
    with suppress(BattlespaceError):
        return place(setup, auto=True, all=True).setup
    return setup


def _kit_for(setup: Setup) -> tuple[Kit | None, list[Piece]]:
    """Return the kit for a re-roll, if the table names one, and the terrain on the table that is beyond it.

    A piece that was resized or renamed takes the place of the likest of its kind that is not on the table.
    """
    recorded = recorded_kit(setup)
    if not recorded or recorded == NO_KIT or (isinstance(recorded, Mapping) and recorded.get("name") == _TABLES_OWN):
        return None, []
    kit = find_kit(recorded, setup.game, setup.lengths)
    on_table, owned = terrain_among(setup.pieces), Counter(kit.pieces)
    own, spare, beyond = list((on_table - owned).elements()), list((owned - on_table).elements()), []
    for piece in own:
        if alike := [other for other in spare if other.kind == piece.kind]:
            spare.remove(min(alike, key=lambda o, p=piece: (o.name != p.name, abs(o.form.area - p.form.area))))
        else:
            beyond.append(piece)
    pieces = (*on_table.elements(), *spare)
    always = (*own, *(Counter(kit.always) & (Counter(pieces) - Counter(own))).elements())
    return replace(kit, pieces=pieces, always=always, recorded="") if own else kit, beyond


def kit_remarks(setup: Setup) -> str:
    """Say what terrain a table has that its kit lacks, and what of the kit found no place."""
    remarks = [note for note in setup.notes if note.startswith(("The kit lacks", "Left on the shelf"))]
    if (beyond := Counter(piece.noun for piece in _kit_for(setup)[1])) and "The kit lacks" not in "".join(remarks):
        remarks.append(f"The kit lacks {listed(counted(n, noun) for noun, n in beyond.items())}: borrow or improvise.")
    return " ".join(remarks)


def reroll_advice(any_locked: bool) -> str:
    """Say what to do about a re-roll that failed, which has no options to change."""
    return "Fix or unlock some of the locked pieces." if any_locked else "Try again, or make another table."
