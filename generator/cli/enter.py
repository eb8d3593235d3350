"""The `enter` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...constraints.errors import BadInput, IllegalTable
from ...constraints.words import counted, listed
from ...output.terminal.verdict import verdict_text
from ..api import ALL_FORMATS, known_format, load
from .backups import rewriting
from .check import AsJson, check_for_view
from .common_options import Paper, SetupFile, option_of
from .fix import updated_files
from .terminal import say, say_json

if TYPE_CHECKING:
    from ..games.aetherium.enter import Entrance


def enter_command(
    file: SetupFile,
    side: Annotated[str, typer.Option("--side", metavar="SIDE", help="Whose program it is: first or second.")],
    models: Annotated[int, typer.Option(metavar="N", help="How many models the program has.")],
    symbol: Annotated[str | None, typer.Option(metavar="X", help="What you rolled.  [default: rolled for you]")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same roll.")] = None,
    outputs: Annotated[
        list[Path] | None,
        option_of("-o", "--output", metavar="FILE", help="The table to write, which may be FILE itself, or its sheet."),
    ] = None,
    as_json: AsJson = False,
    paper: Paper = "a4",
) -> None:
    """Aetherium: bring a program onto the server, or say that it must stay off.

    Both are results of the game, so both exit with 0. With no -o, nothing is written.

    \b
    Examples:
      battlespace enter server.yaml --side first --models 3
      battlespace enter server.yaml --side second --models 4 --symbol B -o server.yaml
    """
    from ...constraints.games.aetherium.server import Server
    from ..games.aetherium.enter import enter

    for path in outputs or []:
        known_format(path, ALL_FORMATS)
    with rewriting(file, outputs or []) as write:
        server = load(file)
        if not isinstance(server, Server):
            raise BadInput(f"{file}  is a table of {server.game.name}. Programs enter only a server of Aetherium.")
        if not (verdict := check_for_view(server, "public")).legal:
            faults = verdict_text(verdict, str(file), server.lines)
            raise IllegalTable(f"{faults}\nNothing entered. Mend the server first.")
        entrance = enter(server, side, models, symbol, seed)
        if outputs:
            write(updated_files(file, server, entrance.server, outputs, paper))
    if as_json:
        say_json(_as_dict(entrance))
        return
    say(_story(entrance))
    if outputs:
        say(f"Wrote {listed(outputs)}{'' if entrance.models else ', with the server as it was'}.")
    elif entrance.models:
        say(f"Nothing was written. To keep this, add --symbol {entrance.symbol} -o FILE.")


def _as_dict(entrance: "Entrance") -> dict[str, Any]:
    return {
        "entered": bool(entrance.models),
        "symbol": entrance.symbol,
        "seed": entrance.seed,
        "pylon": entrance.pylon.id,
        "room": len(entrance.room),
        "models": {model.id: entrance.server.where(model) for model in entrance.models},
    }


def _story(entrance: "Entrance") -> str:
    server, pylon = entrance.server, entrance.pylon
    roll = (
        f"Rolled {entrance.symbol} (seed {entrance.seed})" if entrance.seed is not None else f"Symbol {entrance.symbol}"
    )
    lead = f"{roll}: for the {entrance.side} player that is {pylon.title}, on {server.where(pylon)}."
    if entrance.models:
        return f"{lead}\nThe program enters: {listed(f'{m.id} on {server.where(m)}' for m in entrance.models)}."
    return (
        f"{lead}\nThe program must stay off the server: it has {counted(entrance.size, 'model')}, and the pylon has "
        f"{counted(len(entrance.room), 'free square')} next to it. No model is placed.\n"
        "This activation is over, and it is the opponent's turn. Roll again when the program next activates."
    )
