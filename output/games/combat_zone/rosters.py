"""Each team's models, as a table."""

from ....constraints.model.pieces import GONK, LEADER, Piece
from ....constraints.model.teams import eb_spent, models_of, role_title
from ....constraints.views import View
from ....constraints.words import counted
from ....geometry.lengths import in_unit
from ...pages.text_pages import Listing

_COLUMNS = ("Id", "Name", "Rank", "Base", "EB", "Gear EB", "Keywords", "Skills", "Rewards")
_ONLY_IF_USED = ("Gear EB", "Rewards")


def rosters(view: View) -> list[Listing]:
    listings = []
    for side in (side for side in view.table.scenario.roles if side in view.teams):
        team, models = view.teams[side], models_of(view.table, side)
        facts = [counted(len(models), "model")]
        if any(model.eb is not None or model.gear_cost for model in models):
            facts.append(f"{eb_spent(models)} EB")
        heading = f"{role_title(side)}: {team.name} ({', '.join(facts)}, Street Cred {team.street_cred})"
        heading += f". Rewards: {team.rewards}" if team.rewards else ""
        rows = [_row(model) for model in models]
        shown = [n for n, name in enumerate(_COLUMNS) if name not in _ONLY_IF_USED or any(row[n] for row in rows)]
        columns, *cells = (tuple(row[n] for n in shown) for row in (_COLUMNS, *rows))
        listings.append(Listing(heading, columns, cells))
    return listings


def _row(model: Piece) -> tuple[str, ...]:
    # Bases are sold in millimetres, whatever the table is measured in.
    sides = [model.form.diameter] if model.form.diameter else model.form.extent.tolist()
    return (
        model.id,
        model.name or "",
        "Leader" if LEADER in model.tags else "Gonk" if GONK in model.tags else "",
        " \N{MULTIPLICATION SIGN} ".join(f"{in_unit(side, 'mm', 1):g}" for side in sides) + " mm",
        ", ".join(filter(None, ("" if model.eb is None else str(model.eb), "free" if model.free else ""))),
        str(model.gear_cost or ""),
        ", ".join(tag for tag in model.tags if tag not in (LEADER, GONK)),
        ", ".join(f"{skill} {level}" for skill, level in model.skills),
        model.rewards or "",
    )
