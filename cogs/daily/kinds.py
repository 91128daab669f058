"""The three puzzles: how each is made, solved and shown, and how a typed answer is scored."""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar, Generic, Literal, TypeVar
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from bot.screens.presenter import Presenter
from bot.screens.scene import Scene
from bot.store.database import Database
from bot.tables.model import Player, Table, table_of_nowhere
from bot.tables.purpose import Puzzle
from bot.ui.markup import escape
from bot.ui.screen import Card, TextBox
from bot.ui.text import Text
from bot.ui.tiles import TileGroup, tiles_picture
from bot.workers.cpus import CpuPool
from engine.game import Refusal
from engine.kana import to_hiragana
from engine.mahjong import puzzle as mahjong
from engine.mahjong.layout import lay_out
from engine.mahjong.word_list import as_layout, read_words
from engine.majoris import puzzle as majoris
from engine.rng import derive_seed
from engine.tanen import puzzle as tanen
from engine.tanen.cards import VALUE
from engine.words.hearing import is_banned
from engine.words.referee import Referee

T = TypeVar("T")
Part = Literal["puzzle", "best"]


class Puzzles:
    """A day's seeds, and what is worked out from them once and then kept."""

    def __init__(self, database: Database, cpus: CpuPool) -> None:
        self._database = database
        self._cpus = cpus
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def seed(self, day: date, game: str) -> bytes:
        """The first call makes the secret. If two processes race, both use the winner's."""
        while not (rows := await self._database.fetch("SELECT secret FROM daily_secret")):
            await self._database.execute(
                "INSERT INTO daily_secret VALUES (1, $1) ON CONFLICT DO NOTHING",
                secrets.token_hex(32),
            )
        return derive_seed(rows[0][0], day.isoformat(), game)

    async def once(
        self, day: date, game: str, part: Part, kind: type[T], work: Callable[..., T], given: object
    ) -> T:
        """What `work(given)` returned in a worker, the first time. Raises CpuError."""
        key = (day.isoformat(), game, part)
        query = "SELECT data FROM daily_puzzles WHERE day = $1 AND game = $2 AND part = $3"
        async with self._locks.setdefault(key, asyncio.Lock()):
            while not (rows := await self._database.fetch(query, *key)):
                data = msgspec.json.encode(await self._cpus.run(work, given)).decode()
                await self._database.execute(
                    "INSERT INTO daily_puzzles VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                    *(*key, data),
                )
        return msgspec.json.decode(rows[0][0], type=kind)


P = TypeVar("P")
A = TypeVar("A")


@dataclass(frozen=True)
class Look:
    """How one person sees one puzzle."""

    text: Text
    presenter: Presenter
    pictures: bool

    @property
    def scene(self) -> Scene:
        """For borrowing the game's own wording: a table at which only the solver sits."""
        solver = Player(name=self.text("solver"))
        table = table_of_nowhere(self.presenter.game.name, self.text.language, (solver,))
        return Scene(table, self.presenter.catalog[self.text.language], pictures=self.pictures)

    def word(self, spelling: str, reading: str) -> str:
        if to_hiragana(spelling) == reading:
            return escape(spelling)
        return self.text("word", spelling=escape(spelling), reading=reading)


class Kind(ABC, Generic[A]):
    game: ClassVar[str]
    emoji: ClassVar[str]

    @abstractmethod
    async def best(self, puzzles: Puzzles, day: date) -> A:
        """The solver's answer. Raises CpuError."""

    @abstractmethod
    def points(self, answer: A) -> int: ...

    @abstractmethod
    def answer_card(self, answer: A, look: Look) -> Card: ...

    def readings(self, answer: A) -> list[str]:
        """Of an answer's words."""
        return []

    def may_show(self, answer: A, banned: Collection[str]) -> bool:
        return not any(is_banned(reading, banned) for reading in self.readings(answer))


class Typed(Kind[A], Generic[P, A]):
    """A puzzle that is answered with one line. The referee alone judges it, as for everyone."""

    puzzle_type: type[P]
    answer_type: type[A]
    make: ClassVar[Callable[..., Any]]
    solve: ClassVar[Callable[..., Any]]

    async def puzzle(self, puzzles: Puzzles, day: date) -> P:
        seed = await puzzles.seed(day, self.game)
        return await puzzles.once(day, self.game, "puzzle", self.puzzle_type, type(self).make, seed)

    async def best(self, puzzles: Puzzles, day: date) -> A:
        puzzle = await self.puzzle(puzzles, day)
        return await puzzles.once(
            day, self.game, "best", self.answer_type, type(self).solve, puzzle
        )

    def decode(self, stored: str) -> A:
        return msgspec.json.decode(stored, type=self.answer_type)

    @abstractmethod
    def puzzle_card(self, puzzle: P, draft: str, referee: Referee, look: Look) -> Card:
        """The puzzle, and as much of a refused answer as helps with the next."""

    @abstractmethod
    def box(self, puzzle: P, text: Text) -> TextBox:
        """It restates the puzzle, because a modal covers a phone's screen."""

    @abstractmethod
    def attempt(self, puzzle: P, line: str, referee: Referee) -> A | Refusal: ...

    @abstractmethod
    def said(self, answer: A, look: Look) -> str:
        """An answer on one line."""


class Tanen(Typed[tanen.Puzzle, tanen.Answer]):
    game, emoji = "tanen", "🃏"
    puzzle_type, answer_type = tanen.Puzzle, tanen.Answer
    make, solve = tanen.make_puzzle, tanen.best_answer

    def _valued(self, cards: str) -> str:
        return "　".join(f"{card}{VALUE[card]}" for card in cards)

    def puzzle_card(self, puzzle: tanen.Puzzle, draft: str, referee: Referee, look: Look) -> Card:
        hands = "\n".join(f"### {self._valued(hand)}" for hand in puzzle.hands)
        return Card(text=look.text("tanen.puzzle", kana=puzzle.kana, hands=hands))

    def box(self, puzzle: tanen.Puzzle, text: Text) -> TextBox:
        cards = sorted("".join(puzzle.hands), key=lambda card: -VALUE[card])
        shown = " ".join(f"{card}{VALUE[card]}" for card in cards)
        return TextBox("answer", text("tanen.label", kana=puzzle.kana), description=shown)

    def attempt(self, puzzle: tanen.Puzzle, line: str, referee: Referee) -> tanen.Answer | Refusal:
        """Where several readings fit, the player gets the one that scores most."""
        first = referee.judge(line, after=puzzle.kana)
        others = (referee.judge(line, after=puzzle.kana, reading=r) for r in first.other_readings)
        return max(
            (tanen.attempt(puzzle, verdict) for verdict in (first, *others)),
            key=lambda result: -1 if isinstance(result, Refusal) else result.points,
        )

    def points(self, answer: tanen.Answer) -> int:
        return answer.points

    def readings(self, answer: tanen.Answer) -> list[str]:
        return [answer.reading]

    def said(self, answer: tanen.Answer, look: Look) -> str:
        return look.word(answer.spelling, answer.reading)

    def answer_card(self, answer: tanen.Answer, look: Look) -> Card:
        taken = "".join(answer.taken)
        key = "tanen.took" if taken else "tanen.took_none"
        took = look.text(key, count=len(taken), cards=self._valued(taken))
        return Card(text=f"**{self.said(answer, look)}**\n{took}")


class Mahjong(Typed[mahjong.Puzzle, mahjong.Answer]):
    game, emoji = "mahjong", "🀄"
    puzzle_type, answer_type = mahjong.Puzzle, mahjong.Answer
    make, solve = mahjong.make_puzzle, mahjong.best_answer

    def _with_tiles(self, text: str, groups: list[TileGroup], look: Look) -> Card:
        spelt = " / ".join(" ".join(group.tiles) for group in groups)
        if look.pictures:
            return Card(text=text, picture=tiles_picture(groups, spelt))
        return Card(text=f"{text}\n### {spelt}")

    def puzzle_card(self, puzzle: mahjong.Puzzle, draft: str, referee: Referee, look: Look) -> Card:
        layout = lay_out(as_layout(read_words(referee, draft, puzzle.tiles)), puzzle.tiles)
        groups = [TileGroup(puzzle.tiles)]
        if layout.groups and not layout.missing:
            groups = [TileGroup(group.tiles) for group in layout.groups]
            groups.append(TileGroup(layout.leftover, "loose"))
        theme = self._theme(puzzle, look.text)
        task = look.text("mahjong.puzzle" if theme else "mahjong.plain_puzzle", theme=theme)
        return self._with_tiles(f"{task}\n{look.text('mahjong.yaku')}", groups, look)

    def _theme(self, puzzle: mahjong.Puzzle, text: Text) -> str:
        return "".join(c.english if text.language == "en" else c.name for c in puzzle.themes)

    def box(self, puzzle: mahjong.Puzzle, text: Text) -> TextBox:
        theme, tiles = self._theme(puzzle, text), " ".join(puzzle.tiles)
        about = text("mahjong.theme", theme=theme) if theme else ""
        return TextBox("answer", text("mahjong.label"), placeholder=about, description=tiles)

    def attempt(
        self, puzzle: mahjong.Puzzle, line: str, referee: Referee
    ) -> mahjong.Answer | Refusal:
        return mahjong.score_answer(puzzle, read_words(referee, line, puzzle.tiles))

    def points(self, answer: mahjong.Answer) -> int:
        return answer.score.points

    def readings(self, answer: mahjong.Answer) -> list[str]:
        return [word.reading for word in answer.words]

    def said(self, answer: mahjong.Answer, look: Look) -> str:
        return "・".join(escape(word.spelling) for word in answer.words)

    def answer_card(self, answer: mahjong.Answer, look: Look) -> Card:
        text = look.scene.text
        yaku = " + ".join(f"{text(f'yaku.{key}')} {points}" for key, points in answer.score.yaku)
        groups = [TileGroup(word.tiles) for word in answer.words]
        return self._with_tiles(f"**{self.said(answer, look)}**\n{yaku}", groups, look)


class Majoris(Kind[majoris.Solution]):
    """Played at a table of its own."""

    game, emoji = "majoris", "🧙"
    options = replace(majoris.OPTIONS, rules=majoris.OPTIONS.rules | {"turn_seconds": 3600})

    async def best(self, puzzles: Puzzles, day: date) -> majoris.Solution:
        seed = await puzzles.seed(day, self.game)
        return await puzzles.once(day, self.game, "best", majoris.Solution, majoris.solve, seed)

    async def dealt(self, puzzles: Puzzles, day: date, table: Table, purpose: Puzzle) -> Table:
        seed = await puzzles.seed(day, self.game)
        return replace(table, seed=seed, options=self.options, purpose=purpose, hints_allowed=False)

    def points(self, answer: majoris.Solution) -> int:
        return answer.score

    def answer_card(self, answer: majoris.Solution, look: Look) -> Card:
        card = look.presenter.narrator.narrate(answer.result, look.scene)
        assert isinstance(card, Card)
        return replace(card, footer=look.text("majoris.foresight"))


MAJORIS = Majoris()
KINDS: dict[str, Kind[Any]] = {kind.game: kind for kind in (Tanen(), Mahjong(), MAJORIS)}
