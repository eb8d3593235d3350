"""What the terminal says of a raid. It is made from open information alone: both players may be looking."""

from ....constraints.games.cqb.checker import RaidVerdict
from ....constraints.games.cqb.raid import Raid
from ....constraints.games.cqb.secrets import known_to
from ....constraints.views import PUBLIC
from ....constraints.words import counted, listed
from ...terminal.summary import seed_words
from .wording import doctrine_names, way_words


def summary_lines(raid: Raid, verdict: RaidVerdict) -> list[str]:
    seen = known_to(raid, PUBLIC)
    site, mission = seen.site, seen.mission
    entries = listed(way_words(site.opening[entry], seen) for entry in seen.entries if entry in site.opening)
    return [
        f"{seen.scenario.name}: {site.name or 'your site'}{seed_words(raid)}.",
        f"Mission (our own): {mission.name}. {doctrine_names(seen)}." if mission else "",
        f"Entries: {entries}." if entries else "",
        *(f"Note: {note}" for note in seen.notes),
        "Warning: this site is too small for a full ambush. `battlespace check --view hostile` says what it lacks."
        if verdict.violations
        else "",
        "" if verdict.raid.outside_only else report_text(verdict),
        "The map shows the outside until the entries are chosen. `--view hostile` draws the rooms, and a worksheet."
        if verdict.under_way
        else "The setup file and its seed give away the secrets. `render --view hostile` draws the defenders' map.",
    ]


def report_text(verdict: RaidVerdict) -> str:
    if verdict.raid.outside_only:
        return "This view has only the outside. For the report of the rooms, add --view referee or --view hostile."
    report, rooms = verdict.report(), verdict.raid.site.room
    deepest = max(report["depth"].values(), default=0)
    chokes = listed(rooms[room].title for room in report["choke_points"])
    return "\n".join(
        [
            f"{counted(report['rooms'], 'room')} on {counted(report['floors'], 'floor')}, with "
            f"{counted(len(report['ways_in']), 'usual way')} in, {counted(report['loops'], 'loop')} and "
            f"{counted(report['markers'], 'concealment marker')}. "
            f"The deepest room is {counted(deepest, 'opening')} in.",
            f"Choke points: {chokes or 'none'}.",
            *(f"In the plan: {oddity}" for oddity in report["oddities"]),
        ]
    )
