"""Each team's models, as a table."""

from ....constraints.model.pieces import GONK, LEADER, Piece
from ....constraints.model.teams import role_title
from ....constraints.views import View
from ....constraints.words import counted
from ....geometry.lengths import in_unit
from ...pages.text_pages import Listing

_COLUMNS = ("Id", "Name", "Rank", "Base", "EB", "Keywords", "Skills")


def rosters(view: View) -> list[Listing]:
    listings = []
    for side in (side for side in view.table.scenario.roles if side in view.teams):
        team = view.teams[side]
        models = [piece for piece in view.table.pieces.values() if piece.kind == "model" and piece.side == side]
        facts = [counted(len(models), "model")]
        if any(model.eb is not None for model in models):
            facts.append(f"{sum(model.eb or 0 for model in models)} EB")
        heading = f"{role_title(side)}: {team.name} ({', '.join(facts)}, Street Cred {team.street_cred})"
        listings.append(Listing(heading, _COLUMNS, [_row(model) for model in models]))
    return listings


def _row(model: Piece) -> tuple[str, ...]:
    # Bases are sold in millimetres, whatever the table is measured in.
    sides = [model.form.diameter] if model.form.diameter else model.form.extent.tolist()
    return (
        model.id,
        model.name or "",
        "Leader" if LEADER in model.tags else "Gonk" if GONK in model.tags else "",
        " \N{MULTIPLICATION SIGN} ".join(f"{in_unit(side, 'mm', 1):g}" for side in sides) + " mm",
        "" if model.eb is None else str(model.eb),
        ", ".join(tag for tag in model.tags if tag not in (LEADER, GONK)),
        ", ".join(f"{skill} {level}" for skill, level in model.skills),
    )
