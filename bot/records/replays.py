"""A finished match as its stored facts: from the log, and to and from an exported file."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from bot.screens.presenter import Presenter
from bot.screens.scene import Scene
from bot.screens.standings import standings
from bot.store.database import Reader
from bot.tables import queries
from bot.tables.model import Player, Table, table_of_nowhere
from bot.tables.result import is_rated, seat_results
from bot.ui.screen import Card
from bot.ui.text import Language
from engine import saves
from engine.game import AnyGame, Event, Level, Outcome
from engine.options import Options, Preset, RuleValue
from engine.regulars import REGULARS

FORMAT = "chabudai-match"
VERSION = 1


class HandOver(Struct, frozen=True):
    """A seat passes between its player and a CPU."""

    after_events: Annotated[int, Meta(ge=0)]
    seat: Annotated[int, Meta(ge=0)]
    kind: Literal["silent", "left", "returned", "joined"]


class Replay(NamedTuple):
    table: Table
    outcome: Outcome
    """For a match that was closed before its end, one with no ranks."""
    events: tuple[Event[Any], ...]
    hand_overs: tuple[HandOver, ...] = ()

    def cards(self, presenter: Presenter, language: Language, *, pictures: bool) -> list[Card]:
        """Each step with every hand shown, and then the standings."""
        scene = Scene(self.table, presenter.catalog[language], pictures=pictures)
        text, facts = scene.text, [event.fact for event in self.events]
        players = [replace(player, absence=None) for player in self.table.players]
        for seat in (each.seat for each in self.hand_overs if each.kind == "joined"):
            players[seat] = replace(players[seat], name=text("player.earlier_cpu"))
        cards: list[Card] = []
        told = 0
        for change in (*self.hand_overs, None):
            as_it_was = Scene(replace(self.table, players=tuple(players)), text, pictures=pictures)
            steps = presenter.narrator.replay(
                facts[: change.after_events] if change else facts, as_it_was
            )
            cards += [steps[number] for number in range(told, len(steps))]
            told = max(told, len(steps))
            if change:
                note = text(f"note.{change.kind}", name=scene.name(change.seat))
                cards.append(Card(title=cards[-1].title if cards else "", text=note))
                label = scene.label(change.seat)
                is_back = change.kind in ("returned", "joined")
                name = label if is_back else text("player.stand_in", name=label)
                players[change.seat] = replace(players[change.seat], name=name)
        if not self.outcome.ranks:
            ending = text(f"closed.{self.table.close_reason}")
            return [*cards, Card(title=text("game.title"), text=ending)]
        return [*cards, standings(presenter, self.table, self.outcome, scene)]


async def load_replay(reader: Reader, game: AnyGame, table: Table) -> Replay:
    """For a table that has ended. Raises UnreadableSaveError or DecodeError if it is damaged."""
    outcome = game.outcome(saves.decode_state(game, table.state, table.state_version))
    if outcome is None and table.status != "closed":
        raise saves.UnreadableSaveError("the match has no outcome")
    events: list[Event[Any]] = []
    hand_overs: list[HandOver] = []
    for entry in await queries.entries(reader, table.id, 0, table.seq):
        hand_overs += (
            HandOver(len(events), note.seat or 0, "joined")
            for note in entry.notes
            if note.kind == "joined"
        )
        # A missed turn is played before its seat is handed over.
        events += (
            Event(event.audience, saves.decode_fact(game, event.fact, entry.version))
            for event in entry.events
        )
        for note in entry.notes:
            if note.kind in ("silent", "left", "returned") and note.seat is not None:
                hand_overs.append(HandOver(len(events), note.seat, note.kind))
    outcome = outcome or Outcome((), (), "closed", 0)
    return Replay(table, outcome, tuple(events), tuple(hand_overs))


async def recent_tables(reader: Reader, guild_id: int, user_id: int, most: int) -> list[Table]:
    """The server's latest matches or, in a DM, the user's own there. Newest first."""
    own = "" if guild_id else "AND table_id IN (SELECT table_id FROM results WHERE user_id = $3)"
    rows = await reader.fetch(
        f"""SELECT snapshot FROM matches JOIN tables ON id = table_id
        WHERE matches.guild_id = $1 {own} ORDER BY number DESC LIMIT $2""",
        *(guild_id, most, *([] if guild_id else [user_id])),
    )
    found = []
    for (snapshot,) in rows:
        try:
            found.append(msgspec.json.decode(snapshot, type=Table))
        except msgspec.DecodeError:
            continue
    return found


class _Heading(Struct):
    format: Any = None
    version: Any = None


class _Seat(Struct):
    name: str
    cpu: Level | None
    walked_out: bool
    rank: int
    score: int
    helped: bool = False
    rank_by_play: int | None = None
    """What the game's own rules gave, before whoever walked out was put last."""
    regular: str = ""


class _Event(Struct):
    seen_by: tuple[int, ...] | None
    fact: Raw


class _Export(_Heading, kw_only=True):
    """The file. It holds no seed and no Discord id."""

    game: str
    game_version: int
    finished_at: datetime
    preset: Preset
    rules: dict[str, RuleValue]
    seats: tuple[_Seat, ...]
    reason: str
    games: int
    rated: bool
    events: tuple[_Event, ...]
    hand_overs: tuple[HandOver, ...] = ()


def export(replay: Replay, game: AnyGame) -> bytes:
    table, outcome = replay.table, replay.outcome
    results = seat_results(table, outcome)
    document = _Export(
        format=FORMAT,
        version=VERSION,
        game=game.name,
        game_version=game.version,
        finished_at=datetime.fromtimestamp(int(table.shown_time(table.changed_at)), UTC),
        preset=table.options.preset,
        rules=dict(table.options.resolve(game.house_rules)),
        seats=tuple(
            _Seat(
                p.name, p.level, own.walked_out, own.place, own.score, own.helped, rank, p.regular
            )
            for p, own, rank in zip(table.players, results, outcome.ranks, strict=True)
        ),
        reason=outcome.reason,
        games=outcome.games,
        rated=is_rated(results),
        events=tuple(_Event(e.audience, Raw(saves.encode(e.fact))) for e in replay.events),
        hand_overs=replay.hand_overs,
    )
    return saves.encode(document) + b"\n"


def _decode_export(text: str) -> _Export:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except msgspec.ValidationError:
        heading = _Heading()
    except msgspec.DecodeError as error:
        raise ValueError(f"not a whole JSON document ({error})") from None
    if heading.format != FORMAT:
        raise ValueError(f'not a match exported by /replay: it lacks "format": "{FORMAT}"')
    if type(heading.version) is not int or heading.version < 1:
        raise ValueError('"version" must be a whole number from 1')
    if heading.version > VERSION:
        raise ValueError(f"version {heading.version} is from a newer release: upgrade chabudai")
    return msgspec.json.decode(text, type=_Export)


def read_export(text: str, game_named: Callable[[str], AnyGame]) -> Replay:
    """Raises ValueError, with the cause, for anything that is not an export."""
    document = _decode_export(text)
    game, seats = game_named(document.game), document.seats
    if len(seats) not in game.seat_counts:
        raise ValueError(f"{game.name} cannot have {len(seats)} seats")
    if not document.events:
        raise ValueError("it has no events")
    if any(each.seat >= len(seats) for each in document.hand_overs):
        raise ValueError("a hand-over names a seat that is not there")
    events = []
    for number, event in enumerate(document.events, 1):
        try:
            fact = saves.decode_fact(game, event.fact, document.game_version)
        except saves.UnreadableSaveError as error:
            raise ValueError(f"event {number}: {error}") from None
        events.append(Event(event.seen_by, fact))
    players = (
        Player(
            name=seat.name,
            level=seat.cpu,
            absence="left" if seat.walked_out else None,
            regular=seat.regular if seat.regular in REGULARS else "",
        )
        for seat in seats
    )
    at = document.finished_at
    table = replace(
        table_of_nowhere(game.name, "en", tuple(players)),
        status="finished",
        changed_at=at.replace(tzinfo=at.tzinfo or UTC).timestamp(),
        options=Options(document.preset, document.rules),
    )
    ranks, scores = zip(*((s.rank_by_play or s.rank, s.score) for s in seats), strict=True)
    helped = tuple(n for n, seat in enumerate(seats) if seat.helped or not document.rated)
    outcome = Outcome(ranks, scores, document.reason, document.games, helped)
    return Replay(table, outcome, tuple(events), document.hand_overs)
