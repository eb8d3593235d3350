"""The table of exporters, and the files that each makes of a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...constraints.errors import BadInput, BadOption
from ...constraints.words import listed
from ..pages.layout import Paper
from .image import image_of
from .scene import Floor, Scene
from .tiles import tiles_of
from .tts import tts_of
from .uvtt import uvtt_of

EACH_FLOOR = "{floor}"


@dataclass(frozen=True)
class Exporter:
    """`write` makes one file of some floors: of exactly one, unless it `holds_floors`. `suffix` is the usual one."""

    suffix: str
    write: Callable[[Scene, Sequence[Floor], Paper], bytes]
    holds_floors: bool = False


EXPORTERS = {
    "uvtt": Exporter(".dd2vtt", lambda scene, floors, _: uvtt_of(scene, floors[0])),
    "tts": Exporter(".json", lambda scene, floors, _: tts_of(scene, floors), holds_floors=True),
    "image": Exporter(".png", lambda scene, floors, _: image_of(scene, floors[0])),
    "tiles": Exporter(".pdf", tiles_of, holds_floors=True),
}


def exported_files(scene: Scene, to: str, path: Path, floor: int | str | None, paper: Paper) -> dict[Path, bytes]:
    """Make the content of each file: of one `floor`, or else of all. `{floor}` in the path gives a file for each."""
    exporter, numbers = EXPORTERS[to], [each.number for each in scene.floors]
    floors = [each for each in scene.floors if floor is None or str(each.number) == str(floor).strip()]
    if not floors:
        only = f"only {listed(numbers)}" if len(numbers) > 1 else f"only {numbers[0]}. Leave it out"
        raise BadOption("floor", f'this table has no floor "{floor}", {only}.')
    if EACH_FLOOR in str(path):
        names = [Path(str(path).replace(EACH_FLOOR, str(each.number))) for each in floors]
        return {name: exporter.write(scene, [each], paper) for name, each in zip(names, floors, strict=True)}
    if len(floors) > 1 and not exporter.holds_floors:
        raise BadInput(
            f"{path}  can hold one floor, and there are {listed(numbers)}. Choose one with --floor, or put "
            f'{EACH_FLOOR} in the name, as in "{path.stem}-{EACH_FLOOR}{path.suffix}".'
        )
    return {path: exporter.write(scene, floors, paper)}
