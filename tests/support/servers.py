"""Servers for tests: the typed one with changes, and generated ones."""

from copy import deepcopy
from functools import cache
from pathlib import Path

from scenes import setup_of

from battlespace.generator import check, generate
from battlespace.scenarios.catalogue import built_in_document
from battlespace.scenarios.formats.document import Document, read_document
from battlespace.scenarios.scenario_file import own_scenario

TYPED = Path(__file__).parent / "typed-server.yaml"
_TYPED, _OPERATION = read_document(TYPED).data, built_in_document("scenarios", "service-denial").data


def typed(*added, top=None, rulings=None, **changes):
    """Each change is the new keys of the piece with that id, or None to take it away."""
    data = deepcopy(_TYPED)
    kept = [piece for piece in data["pieces"] if changes.get(piece["id"], {}) is not None]
    data["pieces"] = [*(piece | changes.get(piece["id"], {}) for piece in kept), *added]
    return setup_of(data | (top or {}) | ({"scenario": _OPERATION | rulings} if rulings else {}))


def operation(**rulings):
    return own_scenario(Document("own", _OPERATION | rulings))


def model(id, at=None, **keys):
    return {"id": id, "kind": "model", "side": "first", **({"at": list(at)} if at else {"reserve": True}), **keys}


def broken(server, severity="error", **options):
    return sorted({v.rule for v in check(server, **options).violations if v.severity == severity})


@cache
def server_of_seed(seed):
    return generate("service-denial", seed=seed)
