"""Each team's models, as a table."""

from collections.abc import Collection

from ...constraints.model.pieces import Piece
from ...constraints.model.teams import eb_spent, models_of
from ...constraints.views import View
from ...constraints.words import capitalised, counted, role_title
from ...geometry.lengths import in_unit
from ..pages.text_pages import Listing


def rosters(view: View) -> list[Listing]:
    """List the models of each side that has a team file. A column that says nothing in this game is left out."""
    listings, usual = [], view.table.game.team
    cost, gear = capitalised(usual.cost), f"Gear {usual.cost}"
    names = ("Id", "Name", "Rank", "Base", cost, gear, "Keywords", "Skills", "Rewards")
    only_if_used = names if view.table.scenario.has_own_game else (gear, "Rewards")
    for side in (side for side in view.table.scenario.roles if side in view.teams):
        team, models = view.teams[side], models_of(view.table, side)
        facts = [counted(len(models), "model")]
        if any(model.eb is not None or model.gear_cost for model in models):
            facts.append(f"{eb_spent(models)} {usual.cost}")
        if usual.street_cred:
            facts.append(f"Street Cred {team.street_cred}")
        heading = f"{role_title(side)}: {team.name} ({', '.join(facts)})"
        heading += f". Rewards: {team.rewards}" if team.rewards else ""
        rows = [_row(model, usual.ranks) for model in models]
        shown = [n for n, name in enumerate(names) if name not in only_if_used or any(row[n] for row in rows)]
        columns, *cells = (tuple(row[n] for n in shown) for row in (names, *rows))
        listings.append(Listing(heading, columns, cells))
    return listings


def _row(model: Piece, ranks: Collection[str]) -> tuple[str, ...]:
    # Bases are sold in millimetres, whatever the table is measured in.
    sides = [model.form.diameter] if model.form.diameter else model.form.extent.tolist()
    return (
        model.id,
        model.name or "",
        ", ".join(role_title(rank) for rank in ranks if rank in model.tags),
        " \N{MULTIPLICATION SIGN} ".join(f"{in_unit(side, 'mm', 1):g}" for side in sides) + " mm",
        ", ".join(filter(None, ("" if model.eb is None else str(model.eb), "free" if model.free else ""))),
        str(model.gear_cost or ""),
        ", ".join(tag for tag in model.tags if tag not in ranks),
        ", ".join(f"{skill} {level}" for skill, level in model.skills),
        model.rewards or "",
    )
