"""What a game's screens may know of the table, besides the view that they are drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from bot.tables.log import NOTHING
from bot.tables.model import Player, Table
from bot.tables.timers import warning_seconds
from bot.ui.markup import clip, countdown, day_and_time
from bot.ui.pictures import drawable
from bot.ui.text import Text, duration
from engine.options import SLOW_SECONDS, Preset

GAME_CONTROL = "g"
TABLE_CONTROL = "t"

_LONGEST_PICTURE_NAME = 12


def player_label(players: Sequence[Player], seat: int, text: Text) -> str:
    """A seat's name as plain text, for a button, a menu or alt text."""
    player = players[seat]
    if player.regular:
        return text("player.regular", name=text(f"regular.{player.regular}.name"))
    if player.level:
        number = sum(bool(other.level) and not other.regular for other in players[: seat + 1])
        return text("player.cpu", number=number)
    return clip(player.name, 32) or text("player.nameless")


def table_control(table_id: str, verb: str, argument: object = "", prompt_id: int = 0) -> str:
    """The custom id of a control that works alike in every game."""
    return f"{TABLE_CONTROL}:{table_id}:{prompt_id}:{verb}:{argument}"


class PanelStep(Struct, frozen=True, tag=True):
    """Where a player is in a flow of several taps. A restart forgets all but the last step."""


@dataclass(frozen=True)
class Scene:
    _table: Table
    text: Text
    seat: int | None = None
    """Whose panel this is. None in the channel."""
    pictures: bool = True
    """False where the bot may not attach files, so that text must stand in."""
    step: PanelStep | str = ""
    """As `Show` left it. Empty at the start of a flow."""
    result_is_posted: bool = False
    """Whether each narrated result stands above as a message, so that a panel leaves it out."""
    is_late: bool = False
    """Whether this seat's turn is near its end."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "_table", replace(self._table, seed=b"", state=NOTHING))

    @property
    def seats(self) -> range:
        return range(len(self._table.players))

    @property
    def preset(self) -> Preset:
        return self._table.options.preset

    @property
    def is_solitary(self) -> bool:
        """Whether the match began with one person, who has no rating to lose in it."""
        return sum(not (p.level or p.joined_at) for p in self._table.players) == 1

    @property
    def has_onlookers(self) -> bool:
        """Whether the table is shown in a channel, where others may be watching."""
        return self._table.is_public

    def label(self, seat: int) -> str:
        """A seat's name as plain text, for a button, a menu or alt text."""
        return player_label(self._table.players, seat, self.text)

    def name(self, seat: int) -> str:
        """A seat's name, safe to put in a message."""
        return self.text.quote(self.label(seat))

    def marked_name(self, seat: int) -> str:
        """`name`, for a list of seats: it shows when a CPU is playing for a person."""
        return self.name(seat) + "🤖" * self.is_stood_in(seat)

    def titled_name(self, seat: int) -> str:
        """`name`, where there is room for the title of whoever has beaten every regular."""
        has_title = self._table.game in self._table.players[seat].titles
        return self.text("player.titled", name=self.name(seat)) if has_title else self.name(seat)

    def regular(self, seat: int) -> str:
        """Which of the named CPUs has a seat, if any."""
        return self._table.players[seat].regular

    def picture_name(self, seat: int) -> str:
        """A seat's name in the characters that pictures can draw, told apart from the others'."""
        names = [drawable(self.label(each))[:_LONGEST_PICTURE_NAME] for each in self.seats]
        is_clear = names[seat] and names.count(names[seat]) == 1
        return names[seat] if is_clear else f"P{seat + 1} {names[seat]}".strip()

    def is_stood_in(self, seat: int) -> bool:
        """Whether a CPU is playing this seat for a person who is away."""
        return self._table.players[seat].absence is not None

    def is_cpu(self, seat: int) -> bool:
        return not self._table.players[seat].is_present

    def prefers(self, flag: str) -> bool:
        return self.seat is not None and flag in self._table.players[self.seat].preferences

    def prompt_id(self, seat: int | None) -> int:
        timer = self._table.timer_of(seat)
        return timer.prompt_id if timer else 0

    def deadline(self, seat: int | None) -> str:
        """When a person's clock runs out, as a live timestamp. Empty if none is running."""
        timer = self._table.timer_of(seat)
        if timer is None or self.is_cpu(timer.seat):
            return ""
        is_running = not self._table.is_asleep and not self._table.waits_on(timer)
        return countdown(self._table.shown_time(timer.deadline)) if is_running else ""

    def clock(self, seat: int | None) -> str:
        """The time allowed, to end a line with. It is in words, as phones freeze a countdown."""
        timer, text = self._table.timer_of(seat), self.text
        if timer is None or not (moment := self.deadline(seat)):
            return ""
        if seat == self.seat and self.is_late:
            line = text("clock.late", time=duration(warning_seconds(timer), text))
        elif timer.allowed >= SLOW_SECONDS:
            line = text("clock.until", date=day_and_time(self._table.shown_time(timer.deadline)))
        elif seat == self.seat:
            seconds = timer.deadline - timer.started
            line = text("clock.own", time=duration(seconds, text), countdown=moment)
        else:
            line = text("clock.allowed", time=duration(timer.allowed, text))
        return line

    def control(self, verb: str, argument: object = "", *, prompt_id: int | None = None) -> str:
        """A custom id that goes stale with a prompt: by default this seat's, with 0 none."""
        if prompt_id is None:
            prompt_id = self.prompt_id(self.seat)
        return f"{GAME_CONTROL}:{self._table.id}:{prompt_id}:{verb}:{argument}"
