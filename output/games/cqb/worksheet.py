"""The hostile player's worksheet: blank tables for a setup that is made on paper. It holds no secret."""

from dataclasses import replace

from ....constraints.games.cqb.raid import EVIDENCE, MARKER
from ....constraints.games.cqb.views import RaidView, StillToDo
from ....constraints.words import counted, listed
from ...pages.columns import paragraphs, section
from ...pages.text_pages import Block, Listing
from .wording import place_words, spaced

_SPARE_MARKERS = 3  # rows for decoys


def worksheet(view: RaidView, to_do: StillToDo) -> list[Block]:
    raid, limits, faction = view.raid, view.raid.scenario.limits, view.raid.hostile_doctrine
    figures = [counted(number, noun) for noun, number in to_do.figures.items() if number]
    kinds = listed(map(spaced, faction.traps), "or") if faction else ""
    extra = f", and {faction.extra_traps} more for {faction.name}" if faction and faction.extra_traps else ""
    lines = [
        f"You have {listed(figures)}. One strong hostile is the leader. Most figures start under markers.",
        f"A marker hides {counted(limits.strong_per_marker, 'strong hostile')}, up to {limits.weak_per_marker} weak "
        f"ones, {counted(limits.civilians_per_marker, 'civilian')}, or nothing. No two markers share a square.",
        f"You owe {counted(to_do.traps, 'trap')}: one for every {raid.hostiles_per_trap} hostiles, rounded up{extra}."
        + (f" Your faction usually sets a {kinds}." if kinds else ""),
        "Fill this page in before the response chooses its entries, and keep it to yourself.",
    ]
    postures = [
        ("Anchor", "The leader, the hostage or the prize is here", ""),
        *[("Watch", "One hostile here is on Overwatch: who?", "")] * limits.watch_rooms[1],
        *[("Fallback", "The defenders retreat to it: from where?", "")] * max(limits.fallbacks, 1),
        ("Trap", "It has a trap in it, or next door", ""),
    ]
    markers = [(marker.id, place_words(marker, raid), "") for marker in raid.of_kind(MARKER)]
    markers = markers or [(f"c{n + 1}", "", "") for n in range(sum(to_do.figures.values()) + _SPARE_MARKERS)]
    evidence = [(piece.id, piece.name or EVIDENCE, "") for piece in raid.of_kind(EVIDENCE)]
    listings = [
        Listing("Postures", ("Posture", "Meaning", "Room, and notes"), postures),
        Listing("Markers", ("Marker", "Room and square", "What it hides, or decoy"), markers),
        Listing("Traps", ("Trap", "Kind", "Room and square"), [(f"t{n + 1}", "", "") for n in range(to_do.traps)]),
        Listing("Evidence", ("Piece", "Name", "Genuine, copied or being destroyed"), evidence),
    ]
    tables = [replace(listing, roomy=True) for listing in listings if listing.rows]
    return [section("Your force", paragraphs(lines)), *tables]
