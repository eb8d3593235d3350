"""A setup less what one viewer may not know, which can be checked without a violation giving a secret away."""

from dataclasses import replace

from .model.setup import SetupT
from .views import REFEREE


def known_to(setup: SetupT, viewer: str) -> SetupT:
    """The seed and the options go too, since they remake the secrets."""
    if viewer == REFEREE or not setup.scenario.has_secrets:
        return setup
    table = setup.table()
    face_down = [hidden for hidden in table.scenario.face_down if viewer not in hidden.known_to]
    unseen = {piece.id for hidden in face_down for piece in table.select(hidden.pieces)}
    return replace(
        setup,
        pieces=tuple(replace(piece, value=None) if piece.id in unseen else piece for piece in setup.pieces),
        secrets={name: secret for name, secret in setup.secrets.items() if viewer in secret.known_to},
        seed=None,
        options={name: value for name, value in setup.options.items() if name == "kit"},
    )
