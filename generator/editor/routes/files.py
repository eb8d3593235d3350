"""The routes that open, save and download a table."""

from dataclasses import replace
from pathlib import Path

from typing_extensions import TypedDict

from ....constraints.errors import BadInput
from ....constraints.model.setup import Setup
from ....constraints.views import PUBLIC, REFEREE
from ....output.export.formats import EXPORTERS
from ....output.pages.sheet import render_pdf
from ....scenarios.formats.encoding import notes_to
from ....scenarios.formats.files import safe_name
from ....scenarios.options import one_of
from ...api import check, export_files
from ..owned import key_of, scenario_in
from ..player_view import PlayerView
from ..requests import ExportRequest, FileName, Paper
from ..table_file import named_in, tables_in
from .context import Answer, Download, RequestContext

_SECRET_FAULT = "The table breaks a rule about a secret, which the referee's view shows."


def save(context: RequestContext) -> Answer:
    return _save_file(context, None)


def save_as(context: RequestContext, name: FileName) -> Answer:
    return _save_file(context, named_in(context.session.folder, name))


def _save_file(context: RequestContext, new_path: Path | None) -> Answer:
    seen, file = context.seen, context.session.file
    known_as = file.saved and file.path
    context.session.save(new_path)
    assert file.path
    news = f"Saved {file.path.name if file.path == known_as else file.path.resolve()}."
    if not seen.verdict.legal:
        news += " The table is not legal yet."
    elif _has_secret_fault(seen):
        news += f" {_SECRET_FAULT}"
    return context.reply(news)


def _has_secret_fault(seen: PlayerView) -> bool:
    return seen.verdict.legal and not seen.sees_all and not check(seen.whole).legal


def reload(context: RequestContext) -> Answer:
    seen = context.seen
    try:
        context.session.reload()
    except BadInput:
        if seen.view == REFEREE:
            raise
        # The file may hold another scenario by now, so any message about it could quote a secret.
        raise BadInput("The file cannot be read as it is now. The referee's view says why.") from None
    return context.reply("Loaded the file from disk. Undo brings your version back.")


class Listing(TypedDict):
    folder: str
    names: list[str]


def listing(context: RequestContext) -> Listing:
    """Name the editor's folder, and the files in it that may be opened."""
    return {"folder": str(context.session.folder.resolve()), "names": tables_in(context.session.folder)}


def open_file(context: RequestContext, name: FileName) -> Answer:
    """Open a table in the public view, as a new one is. A scenario is offered for a new table instead."""
    context.require_current()
    folder = context.session.folder
    if name not in tables_in(folder):
        raise BadInput("That file is not in the editor's folder.")
    with notes_to((notes := list[str]()).append):
        scenario = scenario_in(folder / name)
    if scenario:
        context.session.own_scenarios[key_of(scenario)] = scenario
        return context.reply(" ".join(notes), startWith=key_of(scenario))
    context.session.open(folder / name)
    unsaved = ", with the changes that you had not saved. Undo takes them back" if context.session.unsaved else ""
    return context.reply(f"Opened {name}{unsaved}.", view=PUBLIC)


def sheet_warning(context: RequestContext) -> Answer:
    """Warn that a download would be of an illegal table. A player is not told of another side's secret fault."""
    if not context.seen.verdict.legal:
        return {"warning": "The table is not legal, and its sheet will be stamped so."}
    is_faulty = not context.seat.is_player and _has_secret_fault(context.seen)
    return {"warning": f"{_SECRET_FAULT} This view's sheet will not say so." if is_faulty else ""}


def sheet(context: RequestContext, paper: Paper = "a4") -> Download:
    """Draw the sheet of this view."""
    seen, name = context.own_view(), f"{_stem(context)}.pdf"
    with seen.discreetly("The sheet could not be drawn."), context.meanwhile():
        content = render_pdf(_as_judged(seen), view=seen.view, force=True, paper=paper)
    return Download(name, "application/pdf", content)


def export(context: RequestContext, asked: ExportRequest) -> Download:
    """Export this view for another program."""
    seen, to = context.own_view(), one_of("format", asked.to, list(EXPORTERS))
    floor = None if EXPORTERS[to].holds_floors else asked.floor
    path = Path(f"{_stem(context)}-{to}{'' if floor is None else f'-floor-{floor}'}{EXPORTERS[to].suffix}")
    options = asked.model_dump(include={"paper", "figures", "layers", "pixels"})
    with seen.discreetly("The table could not be exported."), context.meanwhile():
        files = export_files(_as_judged(seen), to, path, view=seen.view, floor=floor, force=True, **options)
    return Download(path.name, "application/octet-stream", files[path])


def _as_judged(seen: PlayerView) -> Setup:
    """Return the table to print. A stamp for a fault that the view does not show would tell of a secret."""
    if not _has_secret_fault(seen):
        return seen.whole
    blank = {key: value for key, value in seen.whole.options.items() if key == "secrets"}
    return replace(seen.known, options={**seen.known.options, **blank})


def copy(context: RequestContext) -> Download:
    """Download the table, which is the way out where its file cannot be saved."""
    if not context.seen.sees_all:
        raise BadInput("A setup file holds every secret, so it is downloaded in the referee's view.")
    suffix, content = context.session.file.copy_of(context.seen.whole)
    return Download(f"{_name(context)}-copy{suffix}", "application/octet-stream", content)


def _name(context: RequestContext) -> str:
    path = context.session.file.path
    return safe_name(path.stem if path and context.seat.is_host else context.seen.known.scenario.id)


def _stem(context: RequestContext) -> str:
    return _name(context) if context.seen.view == PUBLIC else f"{_name(context)}-{safe_name(context.seen.view)}"
