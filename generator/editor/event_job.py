"""An event's pack, made from the page's form while the editor goes on answering."""

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from ...constraints.model.scenario import Scenario
from ...scenarios.catalogue import built_in, load_game
from ...scenarios.event_file import read_event
from ...scenarios.formats.files import safe_name
from ..event.pack import make_pack, steps_in
from .owned import about, own_kit, recall
from .regenerate import OWN_KIT, among

_EVENT, _TERRAIN = "event.json", "my-terrain.json"


class EventJob(Thread):
    """Makes a pack as a ZIP, which also holds the files from which `battlespace event` makes it again.

    `keys` are those of an event file. None is taken as a path.
    """

    def __init__(self, keys: Mapping[str, Any], rounds: Sequence[Scenario]) -> None:
        super().__init__(daemon=True)
        owned = recall(game := load_game(rounds[0].game))
        names = [f"{safe_name(s.id)}.scenario.json" if s.typed else s.id for s in rounds]
        data = {**keys, "rounds": names, "measures": owned.measures}
        self._inputs = {_EVENT: data} | {name: s.typed for name, s in zip(names, rounds, strict=True) if s.typed}
        for key in data.keys() & {"kit", "stock"}:
            if among("kit", data[key], [*built_in("kits"), OWN_KIT]) == OWN_KIT:
                data[key], self._inputs[_TERRAIN] = _TERRAIN, own_kit(owned.kit, game)
        self._folder = TemporaryDirectory()  # which goes when the job does
        for name, content in self._inputs.items():
            Path(self._folder.name, name).write_bytes(json.dumps(content).encode())
        with about("The event"):
            self.event = read_event(Path(self._folder.name, _EVENT))
        self.done, self.steps, self.stopped = 0, steps_in(self.event), False
        self.outcome: bytes | Exception | None = None
        self.notes: list[str] = []

    def run(self) -> None:
        """Make the pack. A failure is kept, for the page's next question."""
        try:
            pack = make_pack(self.event, self._step)
            self._inputs[_EVENT]["seed"] = pack.seed
            inputs = {name: json.dumps(content, indent=1) for name, content in self._inputs.items()}
            with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
                for name, file in (pack.files | inputs).items():
                    archive.writestr(name, file)
            self.notes = [note for note in pack.notes if self._folder.name not in note]
            self.outcome = content.getvalue()
        except Exception as error:
            self.outcome = error

    def _step(self) -> None:
        if self.stopped:
            raise CancelledError
        self.done += 1
