"""The choices that the players would make: those that `--choose` pins, and dice for the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ...constraints.errors import BadOption, closest, unknown
from ...constraints.model.scenario import overlapping_quarter
from ...constraints.model.selectors import Selector
from ...constraints.model.setup import Secret
from ...constraints.model.table import Table
from ...constraints.schema import number_or_word
from ...constraints.turns.progress import choices_after_secrets
from ...constraints.words import keyword, listed, with_article
from .table_request import Request

_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_COMPASS |= {
    spelling: f"{ns}-{ew}"
    for ns in ("north", "south")
    for ew in ("west", "east")
    for spelling in (ns[0] + ew[0], ns + ew, f"{ew}-{ns}")
}


def pinned_choices(request: Request, table: Table, finished: bool = False) -> dict[str, str]:
    """Validate the pinned choices against the table's pieces and board, and spell them as the file does.

    New terrain and tokens get their ids last, so a choice among them is left out until the table is `finished`.
    """
    choosable = {name: choice for name, choice in table.scenario.choices.items() if not choice.overlap_of}
    pinned = {}
    for name, typed in request.pinned.items():
        if name not in choosable:
            raise BadOption("choices", f"{table.scenario.name} has {unknown('choice', name, choosable)}")
        choice = choosable[name]
        if request.leaves_secrets_blank and name in choices_after_secrets(table.scenario):
            cause = "the rules make this choice after a secret, which --secrets blank leaves to the players."
            raise BadOption("choices", f"{cause} Drop one.", name)
        if choice.among_pieces and not finished and not _only_models(choice.among_pieces):
            continue
        options = list(dict.fromkeys(word for way in _either_way(table) for word in choice.options(way)))
        if (match := matching_option(typed, options)) is None:
            what = with_article(choice.among_pieces.noun(table)) if choice.among_pieces else "open to the player"
            # A real compass word that is not open is no slip of the fingers.
            slip = _in_full(typed) not in _COMPASS.values() and closest(typed, options)
            advice = f'Did you mean "{slip}"?' if slip else f"Choose {listed(options, 'or')}."
            raise BadOption("choices", f'"{typed}" is not {what}. {advice if options else "There is none."}', name)
        pinned[name] = match
    return pinned


def matching_option(typed: str, options: Sequence[str]) -> str | None:
    """Find the option that a player means, in any letter case and with compass words as people write them."""
    spellings = (keyword(typed), _in_full(typed))
    return typed if typed in options else next((word for word in options if keyword(word) in spellings), None)


def _in_full(typed: str) -> str:
    bare = re.sub("^the-|-(edge|half|quarter|side|corner)$", "", keyword(typed))
    return _COMPASS.get(bare, bare)


def _only_models(selector: Selector) -> bool:
    return selector.kind == ("model",) and not (selector.group or selector.on_or_in)


def _either_way(table: Table) -> list[Table]:
    """Return the table both ways round if it is square, since either pair of edges may then be the long one."""
    return [table, replace(table, board=replace(table.board, turned=True))] if table.board.is_square else [table]


def readings(request: Request, table: Table) -> list[Table]:
    """List the table under each way of making the open choices that the pins leave, in an order set by dice."""
    pinned, found = pinned_choices(request, table), []
    for way in _either_way(table):
        if all(value in table.scenario.choices[name].options(way) for name, value in pinned.items()):
            found += _open_choices(way, pinned)
    if not found:
        raise BadOption("choices", f"{listed(f'{name}={value}' for name, value in pinned.items())} do not go together.")
    # A pinned secret must not change the order, so the first way round is always tried first.
    order = request.dice("choices").permutation(len(found))
    return sorted((found[index] for index in order), key=lambda reading: reading.board.turned)


def _open_choices(table: Table, pinned: dict[str, str]) -> Iterator[Table]:
    places = {name: choice for name, choice in table.scenario.choices.items() if choice.is_place}
    options = [
        [feature for feature in choice.features(table.board) if pinned.get(name, feature.word) == feature.word]
        for name, choice in places.items()
    ]
    return (replace(table, choices=dict(zip(places, features, strict=True))) for features in product(*options))


def recorded_choices(request: Request, table: Table) -> tuple[dict[str, int | str], dict[str, Secret]]:
    """Return the open choices and the secrets of a finished table."""
    made = {name: feature.word for name, feature in table.choices.items()}
    made |= pinned_choices(request, table, finished=True)
    for name, choice in sorted(table.scenario.choices.items(), key=lambda pair: bool(pair[1].overlap_of)):
        if choice.overlap_of:
            made[name] = overlapping_quarter(made[half] for half in choice.overlap_of)
        elif name not in made and (options := choice.options(table)):
            made[name] = str(choice.usually or options[request.dice("choice", name).integers(len(options))])
    blank = choices_after_secrets(table.scenario) if request.leaves_secrets_blank else set()
    choices = {name: choice for name, choice in table.scenario.choices.items() if name in made and name not in blank}
    values = {name: number_or_word(made[name]) for name in choices}
    return (
        {name: values[name] for name, choice in choices.items() if not choice.secret},
        {
            name: Secret(values[name], choice.knowers)
            for name, choice in choices.items()
            if choice.secret and not request.leaves_secrets_blank
        },
    )
