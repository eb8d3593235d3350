"""The words of a raid's sheet, and the hostile player's blank worksheet for a setup on paper."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.raid import HOSTAGE, Raid, RaidPiece
from ....constraints.games.cqb.scenario import Doctrine, HostileDoctrine, Mission
from ....constraints.games.cqb.site import CONCEALED, DOOR, TRAP, WINDOW, Room
from ....constraints.games.cqb.views import RaidView, StillToDo
from ....constraints.grouping import grouped
from ....constraints.words import capitalised, counted, keyword, listed
from ...pages.columns import Block, Listing, Paragraph, numbered, paragraphs, section
from ...sections.setup_notes import about_the_map
from . import wording
from .wording import figure_words, place_words, room_and_floor, room_words, spaced, target_words

_BLANK = "_" * 14
_ORDER = "Hostiles set up first. The response then picks its entries, and last each side applies its doctrine."
_SPARE_MARKERS = 3  # rows for decoys


def _rows(rows: Iterable[tuple[str, str]], ems: float) -> list[Paragraph]:
    return [Paragraph(text, cells=((head if len(head) <= 12 else f"{head[:11]}…", ems),)) for head, text in rows]


def beside_the_plan(view: RaidView) -> list[Paragraph]:
    """List the words that go on page 1."""
    raid = view.raid
    entries = [way for entry in raid.entries if (way := raid.site.opening.get(entry))]
    ways = [(str(raid.entries.index(way.id) + 1), f"{capitalised(wording.way_words(way, raid))}.") for way in entries]
    due = view.to_do.due if view.to_do else None  # a choice is worded without its options, which the plan shows
    step = f"{due.text.partition(': ')[0].removesuffix('.')}." if due and due.choice else due.text if due else ""
    return [
        *section("Next in the setup", paragraphs([step, _ORDER] if due else [])),
        *_mission(raid),
        *(section("Entries", _rows(ways, 1.3)) or _ways_in(raid)),
        *section("Doctrines", paragraphs(_doctrines(view))),
        *section("Notes", paragraphs(raid.notes)),
        *(_defence(raid) if view.knows_secrets else []),
    ]


def _ways_in(raid: Raid) -> list[Paragraph]:
    """List the entries on offer, which the plan labels with their squares."""
    ways = [f"{capitalised(wording.way_words(way, raid))}." for way in raid.site.outer_openings if way.kind != WINDOW]
    windows = "Any window, by its square and floor." if len(ways) < len(raid.site.outer_openings) else ""
    return section("Entries on offer", [*paragraphs([*ways, windows]), Paragraph(f"Chosen: {_BLANK}", roomy=True)])


def _mission(raid: Raid) -> list[Paragraph]:
    if not (mission := raid.mission):
        blanks = [Paragraph(f"The response {verb} if {_BLANK}", roomy=True) for verb in ("wins", "loses")]
        return section("Mission: agree it before play", blanks)
    ours = " (our own)" if raid.scenario.typed is None else ""
    lines = [mission.brief, f"Response wins: {mission.win}", f"Hostiles win: {mission.loss}"]
    return section(f"Mission: {mission.name}{ours}", [*paragraphs(lines), *_parts(raid, mission)])


def _parts(raid: Raid, mission: Mission) -> Iterable[Paragraph]:
    """Say what each objective on the plan is for, or leave a line for the players to agree it."""
    evidence = [] if mission.stake == kinds.EVIDENCE else [kinds.EVIDENCE]
    staked = (kinds.OBJECTIVE, "terminal", kinds.CIVILIAN, *evidence)
    parts = {keyword(name): part for name, part in mission.parts.items()}
    shown = [piece for piece in raid.pieces if piece.at and piece.kind in staked and HOSTAGE not in piece.tags]
    for name, pieces in grouped((piece.name or piece.kind, piece.id) for piece in shown).items():
        part = parts.get(keyword(name))
        yield Paragraph(f"{capitalised(name)} ({', '.join(pieces)}): {part or f'agree its part: {_BLANK}'}")


def _doctrines(view: RaidView) -> Iterable[str]:
    raid, site = view.raid, view.raid.site

    def tagged(tag: str) -> list[str]:
        ways = [opening for opening in site.openings if tag in opening.tags]
        return [f"{wording.opening_words(way, raid)} ({room_and_floor(raid, way.inner)})" for way in ways]

    operators = [f"operator {figure.id}" for figure in raid.squad if figure.covers]
    priority = [room.title for room in site.rooms if sites.PRIORITY in room.tags]
    for side, doctrine, marked in (
        ("Response", raid.response_doctrine, [*priority, *tagged(sites.WEAKENED), *tagged(sites.PREPARED), *operators]),
        ("Hostile", raid.hostile_doctrine, tagged(sites.KEYCARD)),
    ):
        if doctrine:
            yield f"{side}, {doctrine.name}. {_edge(doctrine, raid)}{f' Here: {listed(marked)}.' if marked else ''}"
        else:
            yield f"{side}: choose one from the briefing, after the entries."
    if rolled := [side for side in view.open_doctrines if side in raid.doctrine]:
        whose = "Both were" if rolled[1:] else f"The {rolled[0]} side's was"
        yield f"{whose} rolled. On paper, you may choose from the briefing instead, after the entries."


def _edge(doctrine: Doctrine, raid: Raid) -> str:
    """Word a doctrine's edge, promising no door on a site that has none."""
    if isinstance(doctrine, HostileDoctrine) and not any(opening.kind == DOOR for opening in raid.site.openings):
        return doctrine.edge_with_no_door or doctrine.edge
    return doctrine.edge


def room_key(raid: Raid, rooms: Sequence[Room]) -> list[Paragraph]:
    """Give the names of the rooms that the plan only numbers."""
    names = [f"{number} {room.title}" for number, room in enumerate(raid.site.rooms, 1) if room in rooms]
    return section("Rooms", paragraphs([", ".join(names)]))


def _in_sight(raid: Raid) -> Iterable[str]:
    def noun(piece: RaidPiece) -> str:
        if piece.kind == kinds.MODEL:
            return " ".join(filter(None, (piece.profile, piece.side, *(t for t in piece.tags if t == "leader"))))
        return piece.name or ("hostage" if "hostage" in piece.tags else piece.kind)

    unlisted = (kinds.MARKER, TRAP, kinds.COVER, kinds.LIGHT, kinds.BARRICADE, kinds.CAMERA, kinds.EXTRACTION)
    pieces = [piece for piece in raid.pieces if (piece.at or piece.carried_by) and piece.kind not in unlisted]
    if pieces:
        yield f"{'; '.join(f'{piece.id} {noun(piece)} ({place_words(piece, raid)})' for piece in pieces)}."


def _ready_check(raid: Raid) -> list[str]:
    states = Counter(opening.state or "with no state" for opening in raid.site.openings if opening.kind == DOOR)
    doors = listed(f"{states[state]} {state}" for state in sorted(states))
    others = [f"{room.title} is {room.status or 'without one'}" for room in raid.site.rooms if room.status != CONCEALED]
    extraction = listed(wording.squares_words(piece, raid) for piece in raid.of_kind(kinds.EXTRACTION) if piece.at)
    return [
        "Each figure has its profile.",
        f"Each door has its state{': ' if doors else ''}{doors}.",
        f"Each room has its status: {f'{listed(others)}; any others are' if others else 'all are'} {CONCEALED}.",
        "Both sides know how the mission is won and lost.",
        "Both sides know the interior (within the thick walls) and the extraction space"
        f"{extraction and f' ({extraction})'}. All else is off the map.",
    ]


def _defence(raid: Raid) -> list[Paragraph]:
    postures = [
        (capitalised(posture), f"{listed(rooms)}.")
        for posture in (sites.ANCHOR, sites.WATCH, sites.FALLBACK, TRAP)
        if (rooms := [room.title for room in raid.site.claimed_as(posture)])
    ]
    postures += [("Retreat", f"{' > '.join(room_words(raid, room) for room in route)}.") for route in raid.routes]
    markers = [(marker, raid.under(marker)) for marker in raid.of_kind(kinds.MARKER)]
    hidden = [(marker.id, f"{'; '.join(figure_words(p, raid) for p in under)}.") for marker, under in markers if under]
    hidden += [("Open", f"{figure_words(figure, raid)}.") for figure in raid.hostiles if figure.at and figure.tags]
    decoys = listed(marker.id for marker, under in markers if not under)
    traps = [(trap.id, _trap_words(trap, raid)) for trap in raid.of_kind(TRAP) if not trap.waits]
    truths = [(one.id, f"{capitalised(spaced(one.value))}.") for one in raid.of_kind(kinds.EVIDENCE) if one.value]
    away = [figure_words(figure, raid) for figure in raid.hostiles if figure.reserve]
    return [
        *section("Secret: postures", _rows(postures, 4.8)),
        *section("Secret: what is hidden", [*_rows(hidden, 2.4), *paragraphs([decoys and f"Decoys: {decoys}."])]),
        *section("Secret: off the map", paragraphs([f"{'; '.join(away)}." if away else ""])),
        *section("Secret: traps and evidence", _rows([*traps, *truths], 2.4)),
    ]


def _trap_words(trap: RaidPiece, raid: Raid) -> str:
    target = target_words(trap, raid)
    tied = f" {'on' if trap.covers in raid.site.opening else 'by'} {target}" if target else ""
    where = room_and_floor(raid, trap.room) if trap.covers in raid.site.opening else place_words(trap, raid)
    return f"{capitalised(spaced(trap.name or trap.value or TRAP))}{tied} ({where})."


def briefing_pages(view: RaidView) -> list[Paragraph]:
    """List the words of the pages that follow the plan."""
    raid, scenario = view.raid, view.raid.scenario
    script = scenario.briefing
    steps = view.to_do.steps if view.to_do else script.setup
    by_room = {
        room.id: ", ".join(f"{m.id} at {raid.site.square_name(m.at)}" for m in markers if m.at)
        for room in raid.site.rooms
        if (markers := [marker for marker in raid.of_kind(kinds.MARKER) if marker.room == room.id])
    }
    fittings = [
        f"{capitalised(piece.kind)}: {place_words(piece, raid)}{f', on {target}' if target else ''}."
        for piece in (*raid.of_kind(kinds.BARRICADE), *raid.of_kind(kinds.CAMERA))
        if not piece.waits
        for target in [target_words(piece, raid)]
    ]
    squad = [(figure.id, capitalised(spaced(figure.name or figure.profile or "no profile"))) for figure in raid.squad]
    doctrines = []
    for side, table in scenario.doctrines:
        edges = [f"{each.name}: {_edge(each, raid)}" for each in table.values() if side in view.open_doctrines]
        doctrines += section(f"Doctrines of the {side} side", paragraphs(edges))
    return [
        *section("Before the game", paragraphs(script.before)),
        *section("Setting up", numbered(steps)),
        *doctrines,
        *section("The squad, all off the map", _rows(squad, 2.2)),
        *section("In plain sight", paragraphs(_in_sight(raid))),
        *section("Markers", paragraphs(f"{room_and_floor(raid, room)}: {ids}." for room, ids in by_room.items())),
        *section("Barricades and cameras", paragraphs(fittings)),
        *section("Rules of the setup", paragraphs([*_limits(raid), *script.reserves, *script.rules])),
        *section("Winning", paragraphs([*script.win, *script.scoring, *script.consequences])),
        *section("Ready check", [] if raid.outside_only else _rows((("[  ]", n) for n in _ready_check(raid)), 1.7)),
        *section("Our rulings", paragraphs([*script.rulings, *scenario.notes])),
        *about_the_map(view),
    ]


def _limits(raid: Raid) -> list[str]:
    nouns = {kinds.STRONG: "strong hostile", kinds.WEAK: "weak hostile", kinds.CIVILIAN: kinds.CIVILIAN}
    most = [counted(number, nouns[sort]) for sort, number in raid.marker_capacity.items()]
    return [
        f"Under a marker there may be up to {listed(most, 'or')}, never a mix. A decoy has nobody.",
        f"The defenders get a trap for each {raid.hostiles_per_trap} of their figures, rounded up.",
    ]


def worksheet(view: RaidView, to_do: StillToDo) -> list[Block]:
    """Make the blank tables on which the hostile player notes a setup."""
    raid, limits, faction = view.raid, view.raid.scenario.limits, view.raid.hostile_doctrine
    figures = [counted(number, noun) for noun, number in to_do.figures.items() if number]
    usual = listed(map(spaced, faction.traps), "or") if faction else ""
    extra = f", and {faction.extra_traps} more for {faction.name}" if faction and faction.extra_traps else ""
    lines = [
        f"You have {listed(figures)}. One strong hostile is the leader. Most figures start under markers.",
        f"A marker hides {counted(limits.strong_per_marker, 'strong hostile')}, up to {limits.weak_per_marker} weak "
        f"ones, {counted(limits.civilians_per_marker, 'civilian')}, or nothing. No two markers share a square.",
        f"You owe {counted(to_do.traps, 'trap')}: one for every {raid.hostiles_per_trap} hostiles, rounded up{extra}."
        + (f" Your faction usually sets a {usual}." if usual else ""),
        "Fill this page in before the response chooses its entries, and keep it to yourself.",
    ]
    postures = [
        ("Anchor", "The leader, the hostage or the prize is here", ""),
        *[("Watch", "One hostile here is on Overwatch: who?", "")] * limits.watch_rooms[1],
        *[("Fallback", "The defenders retreat to it: from where?", "")] * max(limits.fallbacks, 1),
        ("Trap", "It has a trap in it, or next door", ""),
    ]
    markers = [(marker.id, place_words(marker, raid), "") for marker in raid.of_kind(kinds.MARKER)]
    markers = markers or [(f"c{n + 1}", "", "") for n in range(sum(to_do.figures.values()) + _SPARE_MARKERS)]
    evidence = [(piece.id, piece.name or kinds.EVIDENCE, "") for piece in raid.of_kind(kinds.EVIDENCE)]
    listings = [
        Listing("Postures", ("Posture", "Meaning", "Room, and notes"), postures),
        Listing("Markers", ("Marker", "Room and square", "What it hides, or decoy"), markers),
        Listing("Traps", ("Trap", "Kind", "Room and square"), [(f"t{n + 1}", "", "") for n in range(to_do.traps)]),
        Listing("Evidence", ("Piece", "Name", "Genuine, copied or being destroyed"), evidence),
    ]
    tables = [replace(listing, roomy=True) for listing in listings if listing.rows]
    return [section("Your force", paragraphs(lines)), *tables]
