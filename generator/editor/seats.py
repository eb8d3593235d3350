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


@dataclass
class Links:
    """The links of a shared editor. `address` is this computer's on the network; a seat keeps its key until the end."""

    address: str
    port: int = 0
    _keys: dict[Seat, str] = field(default_factory=dict, repr=False)

    def key_for(self, seat: Seat) -> str:
        return self._keys.setdefault(seat, token_urlsafe(_KEY_BYTES))

    def link_for(self, view: str) -> str:
        return f"http://{self.address}:{self.port}/{self.key_for(Seat(view))}/"

    def seat_with(self, key: str) -> Seat | None:
        keys = list(self._keys.items())
        return next((seat for seat, known in keys if compare_digest(known.encode(), key.encode())), None)
