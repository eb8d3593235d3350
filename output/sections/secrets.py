"""What a sheet says of secrets: those that its reader knows, and lines to write the missing ones on."""

from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Choice, FaceDown
from ...constraints.model.table import Table
from ...constraints.views import PUBLIC, REFEREE, View
from ...constraints.words import capitalised, listed, possessive, the_role
from ..pages.columns import Paragraph, paragraphs, section
from .tape_text import id_runs

_BLANK = "_" * 6


def called(name: str, table: Table) -> str:
    """Word a choice as a sheet names it."""
    choice = table.scenario.choices.get(name)
    if choice and choice.called:
        return choice.called
    return (f"{possessive(the_role(choice.by))} {name}" if choice and choice.by else name).replace("-", " ")


def _secret_choices(view: View) -> dict[str, Choice]:
    return {name: choice for name, choice in view.table.scenario.choices.items() if choice.secret}


def _may_know(view: View, knowers: tuple[str, ...]) -> bool:
    return view.viewer in (REFEREE, *knowers)


def _among(choice: Choice, table: Table) -> str:
    if choice.overlap_of:
        return f"where {listed(called(name, table) for name in choice.overlap_of)} overlap"
    if choice.among_pieces and table.has_stand_ins(choice.among_pieces):
        return f"any {choice.among_pieces.noun(table)}"
    options = choice.options(table)
    return f"one of {id_runs(options)}" if choice.among_pieces else listed(options, "or")


def withheld(view: View) -> list[Paragraph]:
    """Name the secrets that are not on this viewer's sheet."""
    choices = _secret_choices(view).items()
    unknown = [name for name, choice in choices if name not in view.secrets and not _may_know(view, choice.knowers)]
    words = listed(called(name, view.table) for name in unknown)
    return [Paragraph(f"Secret, and not on this sheet: {words}.")] if unknown and not view.secrets_blank else []


def secret_sections(view: View) -> list[Paragraph]:
    """List the secrets to settle, and those that the viewer knows."""
    return [
        *section("Secrets: settle them before the game", _to_make_up(view) if view.secrets_blank else []),
        *section("Secrets: keep this sheet to yourself", [] if view.viewer == PUBLIC else _own(view)),
    ]


def _own(view: View) -> list[Paragraph]:
    table = view.table
    entries = paragraphs(capitalised(f"{called(name, table)}: {told}.") for name, told in sorted(view.secrets.items()))
    for name, choice in _secret_choices(view).items():
        if name not in view.secrets and _may_know(view, choice.knowers):
            among = "" if choice.overlap_of else f" ({_among(choice, table)})"
            words = f"{called(name, table)}{among}: {_BLANK * 2}"
            entries.append(Paragraph(capitalised(words), roomy=True, role="write-in"))
    seen = [hidden for hidden in table.scenario.face_down if _may_know(view, hidden.known_to)]
    markers: dict[str, Piece] = {piece.id: piece for hidden in seen for piece in table.select(hidden.pieces)}
    if known := [f"{piece.id} is {piece.value}" for piece in markers.values() if piece.value is not None]:
        entries.append(Paragraph(f"Face down: {listed(known)}."))
    if missing := [f"{piece.id}{_BLANK}" for piece in markers.values() if piece.value is None]:
        entries.append(Paragraph(f"Face down: {' '.join(missing)}", roomy=True, role="write-in"))
    return entries


def _to_make_up(view: View) -> list[Paragraph]:
    table, sentences = view.table, []
    for name, choice in _secret_choices(view).items():
        if choice.overlap_of:
            sentences.append(f"{called(name, table)} is {_among(choice, table)}.")
        else:
            who = the_role(choice.by) if choice.by else "someone who is not playing"
            sentences.append(f"{who} writes down {called(name, table)} in secret: {_among(choice, table)}.")
    sentences += [_dealing(hidden, table) for hidden in table.scenario.face_down if table.select(hidden.pieces)]
    return [Paragraph(capitalised(sentence)) for sentence in sentences]


def _dealing(hidden: FaceDown, table: Table) -> str:
    ids = id_runs([piece.id for piece in table.select(hidden.pieces)])
    if not hidden.known_to:
        return f"shuffle the markers {ids} face down. Nobody looks at them."
    who = listed(map(the_role, hidden.known_to), "or")
    return f"{who} lays the markers {ids} face down, and writes down in secret which has which value."
