"""What the bot sends a page. `page/types.js` has the same shapes."""

from bot.screens.touch import Shown
from bot.ui.text import Language


class Welcome(Shown, frozen=True, tag=True):
    game: str
    language: Language
    texts: dict[str, str]
    constants: object


class Pong(Shown, frozen=True, tag=True):
    now: float


class Done(Shown, frozen=True, tag=True, omit_defaults=True):
    id: str
    answer: object = None
    code: str = ""
    """Of a refusal, which has its reason and details too."""
    why: str = ""
    details: dict[str, str | int] = {}  # noqa: RUF012


class Goodbye(Shown, frozen=True, tag=True):
    code: str
    why: str


class Player(Shown, frozen=True):
    name: str
    is_cpu: bool
    regular: str
    """Whose face to show, for a CPU that has one."""


class Countdown(Shown, frozen=True):
    ends_at: float
    seconds: float
    is_mine: bool


class News(Shown, frozen=True, omit_defaults=True):
    id: str
    text: str
    stamp_from: int | None = None
    """For a stamp, its seat, or -1 for an onlooker."""


class Result(Shown, frozen=True):
    title: str
    text: str
    footer: str


class Ending(Shown, frozen=True):
    standings: Result
    winners: tuple[int, ...]
    is_in_a_night: bool
    may_rematch: bool
    ready: tuple[str, ...]
    """The names of those who have asked for a rematch, and then of those whom it waits for."""
    awaited: tuple[str, ...]
    has_asked: bool
    picture: str
    """The description of the picture to keep, if there is one."""
    challenge: str
    """The label for taking on the next regular, if that is on offer."""


class Frame(Shown, frozen=True, tag=True):
    table: str
    name: str
    seat: int | None
    players: tuple[Player, ...]
    prompt: int
    countdown: Countdown | None
    halt: str
    """Why this page cannot play just now."""
    may: tuple[str, ...]
    """Which of the controls that all games share are on offer."""
    leaving: str
    news: tuple[News, ...]
    results: tuple[Result, ...]
    ending: Ending | None
    view: Shown
