"""One thing that happens at the club, and everything that comes of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.playground.interactions import Interaction
from bot.playground.model import Message
from bot.playground.person import Person
from bot.tables.match import Match
from bot.tables.names import table_name
from bot.ui.text import LANGUAGES, SHARED


class Look(NamedTuple):
    """A message at one moment."""

    text: str
    controls: str
    pictures: tuple[int, ...]

    @classmethod
    def of(cls, message):
        pictures = tuple(file.checksum for file in message.attachments)
        return cls(message.text, str(message.components), pictures)


class Sight(NamedTuple):
    """A message that the bot sent or edited."""

    message: Message
    look: Look
    before: Look | None

    @property
    def reader(self):
        """The only person who sees it, if it is not public."""
        return self.message.only_for or self.message.channel.recipient

    def notifies(self, person):
        is_dm = self.message.channel.recipient is person and not self.message.ephemeral
        return self.before is None and (is_dm or self.message.pings(person))

    def is_about(self, table_id):
        names = (table_name(table_id, SHARED[language]) for language in LANGUAGES)
        return table_id in self.look.controls or any(name in self.look.text for name in names)


class Move(NamedTuple):
    """A stored change of a table."""

    old: Match | None
    new: Match

    @property
    def entry(self):
        return self.new.recent[-1]

    def has_note(self, kind):
        return any(note.kind == kind for note in self.entry.notes)

    def has_fact(self, kind):
        return any(type(fact) is kind for fact in self.new.heard(self.entry, None))

    @property
    def ends(self):
        return self.old is not None and self.old.table.is_open and not self.new.table.is_open


@dataclass
class Step:
    what: str
    actors: tuple[Person, ...] = ()
    control: str = ""
    invitees: tuple[Person, ...] = ()
    word: tuple[str, str] | None = None
    """A table's id, and a word that is meant for it."""
    interaction: Interaction | None = None
    done: dict | None = None
    """The answer to a page's message."""
    heard: dict = field(default_factory=dict)
    """What each open page was sent."""
    number: int = 0
    sights: list[Sight] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)

    @property
    def person(self):
        return self.actors[0] if len(self.actors) == 1 else None

    @property
    def verb(self):
        """Of a table's own control."""
        return self.control.split(":")[3] if self.control.startswith("t:") else ""

    @property
    def answer(self):
        """What the person reads in answer to their press or command."""
        if self.interaction is None:
            return ""
        own = (self.interaction.message, *self.interaction.followups)
        return "\n".join(sight.look.text for sight in self.sights if sight.message in own)

    def notified(self, person):
        return any(sight.notifies(person) for sight in self.sights)
