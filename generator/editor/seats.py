"""Who is at a page: the computer's own user, the referee or a player. On a shared editor, a link's key says which."""

from dataclasses import dataclass, field
from secrets import compare_digest, token_urlsafe

from ...constraints.views import REFEREE

_KEY_BYTES = 24


@dataclass(frozen=True)
class Seat:
    """Whoever asks. `view` is the only one that their link has; the computer's own page has none, and may pick any."""

    view: str | None = None

    @property
    def is_host(self) -> bool:
        return self.view is None

    @property
    def is_player(self) -> bool:
        return self.view not in (None, REFEREE)


HOST = Seat()


def _new_key() -> str:
    return token_urlsafe(_KEY_BYTES)


@dataclass
class Links:
    """The links of a shared editor. `address` is this computer's on the network, and `keys` are the present table's."""

    address: str
    port: int = 0
    host_key: str = field(default_factory=_new_key, repr=False)
    keys: dict[str, str] = field(default_factory=dict, repr=False)

    def key_for(self, seat: Seat) -> str:
        return self.keys.setdefault(seat.view, _new_key()) if seat.view else self.host_key

    def link_for(self, view: str) -> str:
        return f"http://{self.address}:{self.port}/{self.key_for(Seat(view))}/"

    def seat_with(self, key: str) -> Seat | None:
        keys = [(None, self.host_key), *self.keys.items()]
        return next((Seat(view) for view, known in keys if compare_digest(known.encode(), key.encode())), None)
