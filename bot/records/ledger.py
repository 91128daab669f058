"""How a result changes the records. One match and a whole rebuild both go through `Ledger.add`."""

from dataclasses import dataclass, field
from itertools import permutations, product
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from bot.records.results import Result
from bot.store.people import TITLE
from bot.tables.result import SeatResult, counts_between, has_won, is_drawn
from engine.game import Feat
from engine.regulars import REGULARS

EVERY = ""
"""Stands for all games, or all months."""

RATING, WINS, BEST, SOLO, PLAYED = "rating", "wins", "best", "solo", "played"
CPU = "cpu"
"""One number holds the wins at every level, so that a harder level decides first."""
_CPU_WEIGHTS = {"hard": 10**12, "normal": 10**6, "easy": 1}

PLACE, DRAWN, HELPED = "place:", "drawn", "helped"
"""Kinds of feat that count how matches ended. A first place with help is no first place."""

STREAK = "streak"
"""Its `times` are the wins in a row until now, and its `best` the most ever."""
VERSUS = "versus:"
"""With a regular's name. Its `times` are matches, and its `best` the wins among those."""
EXHIBITS = {
    "best_hand": "mahjong",
    "best_word": "tanen",
    "best_game": "majoris",
    "solo_score": "majoris",
}
"""The kinds of feat that a gallery shows, and their games."""

PROVISIONAL_MATCHES = 10
FIRST_RATING = 1500
_POINTS_PER_MU = 20
_ESTABLISHED = 1_000_000
_MODEL = BradleyTerryFull()


class Standing(NamedTuple):
    value: int = 0
    matches: int = 0
    merit: int = 0
    """What the board is sorted by: the value, except that provisional ratings come last."""
    mu: float = 0.0
    sigma: float = 0.0


class Rivalry(NamedTuple):
    matches: int = 0
    ahead: int = 0
    behind: int = 0


class Tally(NamedTuple):
    times: int
    best: int
    detail: str


class Exhibit(NamedTuple):
    value: int
    detail: str
    finished_at: float


NO_TALLY = Tally(0, 0, "")
_UNRATED = Standing(mu=_MODEL.mu, sigma=_MODEL.sigma)


def wins_by_level(value: int) -> dict[str, int]:
    """What a value on the board of wins against CPUs holds, hardest first."""
    wins = {}
    for level, weight in _CPU_WEIGHTS.items():
        wins[level], value = divmod(value, weight)
    return wins


@dataclass
class Ledger:
    """Records of one server. Every key starts with a user's id and a game."""

    standings: dict[tuple[int, str, str, str], Standing] = field(default_factory=dict)
    """Then by month and measure."""
    rating_steps: dict[tuple[int, str, int], tuple[int]] = field(default_factory=dict)
    rivals: dict[tuple[int, str, int], Rivalry] = field(default_factory=dict)
    feats: dict[tuple[int, str, str], Tally] = field(default_factory=dict)
    gallery: dict[tuple[int, str, str, str], Exhibit] = field(default_factory=dict)
    """Then by kind and table."""

    def tally(self, user_id: int, game: str, kind: str) -> Tally:
        return self.feats.get((user_id, game, kind), NO_TALLY)

    def unbeaten(self, user_id: int, game: str) -> list[str]:
        """The regulars at whose table a person has yet to win."""
        return [name for name in REGULARS if not self.tally(user_id, game, VERSUS + name).best]

    def add(self, result: Result) -> None:
        # A forgotten person still counts in others' ratings, but has no records of their own.
        known = [seat for seat in result.people if seat.user_id > 0]
        for game, month in product((result.game, EVERY), (result.month, EVERY)):
            self._rate(result.people, game, month)
            for seat in known:
                self._count(result, seat, game, month)
        for seat in known:
            self._note_feats(result, seat)
            if len(result.seats) > 1:
                self._note_win(result, seat)
        for (seat, rival), game in product(permutations(known, 2), (result.game, EVERY)):
            if not counts_between(seat, rival):
                continue
            key = (seat.user_id, game, rival.user_id)
            old = self.rivals.get(key, Rivalry())
            self.rivals[key] = Rivalry(
                old.matches + 1,
                old.ahead + (seat.place < rival.place),
                old.behind + (seat.place > rival.place),
            )

    def _rate(self, people: list[SeatResult], game: str, month: str) -> None:
        keys = [(seat.user_id, game, month, RATING) for seat in people]
        before = [self.standings.get(key, _UNRATED) for key in keys]
        for own, (key, old) in enumerate(zip(keys, before, strict=True)):
            # The model sums over pairs, so leaving one out changes nothing for the others.
            met = [n for n, p in enumerate(people) if n == own or counts_between(people[own], p)]
            if len(met) < 2:
                continue
            teams = [[_MODEL.rating(before[n].mu, before[n].sigma)] for n in met]
            (new,) = _MODEL.rate(teams, ranks=[people[n].place for n in met])[met.index(own)]
            value = round(FIRST_RATING + (new.mu - _MODEL.mu) * _POINTS_PER_MU)
            matches = old.matches + 1
            merit = value + _ESTABLISHED * (matches >= PROVISIONAL_MATCHES)
            self.standings[key] = Standing(value, matches, merit, new.mu, new.sigma)
            if month == EVERY:
                self.rating_steps[key[0], game, matches] = (value,)

    def _count(self, result: Result, seat: SeatResult, game: str, month: str) -> None:
        def note(measure: str, amount: int) -> None:
            key = (seat.user_id, game, month, measure)
            value, matches = amount, 1
            if old := self.standings.get(key):
                value = max(old.value, amount) if measure in (BEST, SOLO) else old.value + amount
                matches += old.matches
            self.standings[key] = Standing(value, matches, value)

        is_solo = len(result.seats) == 1
        won = int(has_won(seat, result.seats))
        note(PLAYED, 1)
        if not is_solo:
            note(WINS, won)
        if seat.helped:
            return
        for level, weight in _CPU_WEIGHTS.items():
            if any(other.cpu_level == level for other in result.seats):
                note(CPU, won * weight)
        # Scores of different games cannot be compared.
        if game != EVERY and not seat.walked_out:
            best_games = (feat.value for feat in seat.feats if feat.kind == "solo_score")
            note(SOLO if is_solo else BEST, max(best_games, default=seat.score))

    def _note_feats(self, result: Result, seat: SeatResult) -> None:
        earned = () if seat.helped else seat.feats
        for feat in (*earned, *(Feat(0, kind) for kind in _endings(result, seat))):
            key = (seat.user_id, result.game, feat.kind)
            old = self.feats.get(key) or Tally(0, feat.value, feat.detail)
            best = (feat.value, feat.detail) if feat.value > old.best else (old.best, old.detail)
            self.feats[key] = Tally(old.times + 1, *best)
        for feat in (feat for feat in earned if feat.kind in EXHIBITS):
            place = seat.user_id, result.game, feat.kind, result.table_id
            if feat.value > (self.gallery[place].value if place in self.gallery else 0):
                self.gallery[place] = Exhibit(feat.value, feat.detail, result.finished_at)

    def _note_win(self, result: Result, seat: SeatResult) -> None:
        user_id, game, won = seat.user_id, result.game, has_won(seat, result.seats)
        streak = self.tally(user_id, game, STREAK)
        run = streak.times + 1 if won else 0
        self.feats[user_id, game, STREAK] = Tally(run, max(run, streak.best), "")
        for kind in (VERSUS + other.regular for other in result.seats if other.regular):
            old = self.tally(user_id, game, kind)
            self.feats[user_id, game, kind] = Tally(old.times + 1, old.best + won, "")
        if not self.unbeaten(user_id, game):
            self.feats[user_id, game, TITLE] = Tally(1, 1, "")


def _endings(result: Result, seat: SeatResult) -> list[str]:
    """How a match is counted in the statistics. A solo score is a feat of its game."""
    if is_drawn(result.seats) and not seat.walked_out:
        return [DRAWN]
    if seat.helped and seat.place == 1:
        return [HELPED]
    return [f"{PLACE}{seat.place}"] if len(result.seats) > 1 else []
