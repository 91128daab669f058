"""A finished match step by step, with every hand shown, from its stored facts alone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.game import with_entry
from engine.tanen import cards
from engine.tanen.facts import (
    BestWord,
    BonusCards,
    CardTurned,
    Dealt,
    Fact,
    GameScored,
    GameStarted,
    Kept,
    LapBonus,
    StopAgreed,
    TurnSkipped,
    VoteClosed,
    WordPlayed,
)


class Frame(Struct, frozen=True):
    """The facts of one step, and the table after it. Other tuples are by seat."""

    facts: tuple[Fact, ...]
    game: int
    dealer: int
    kana: str
    """What the next word must start with. Empty before the card is turned."""
    hands: tuple[str, ...]
    discards: tuple[str, ...]
    piles: tuple[int, ...]
    pile_cards: tuple[str, ...]
    """Fewer than `piles` says if the deck ran out during a lap bonus."""
    totals: tuple[int, ...]


def frames(facts: Sequence[Fact]) -> list[Frame]:
    """A frame for each deal, opening, word, lost vote, skipped turn, lap bonus and score."""
    replay: list[Frame] = []
    for fact in facts:
        if isinstance(fact, GameStarted):
            seats = len(fact.totals)
            none, piles = ("",) * seats, (0,) * seats
            replay.append(
                Frame((fact,), fact.game, fact.dealer, "", none, none, piles, none, fact.totals)
            )
            continue
        frame = replay[-1]
        if _starts_step(fact, frame.facts[-1]):
            frame = replace(frame, facts=())
        else:
            replay.pop()
        replay.append(replace(_after(frame, fact), facts=(*frame.facts, fact)))
    return replay


def _starts_step(fact: Fact, previous: Fact) -> bool:
    if isinstance(fact, Dealt | BonusCards | BestWord | StopAgreed):
        return False
    if isinstance(previous, VoteClosed):
        return not previous.passed
    return isinstance(
        previous, Dealt | CardTurned | WordPlayed | TurnSkipped | BonusCards | GameScored
    )


def _after(frame: Frame, fact: Fact) -> Frame:
    match fact:
        case Dealt(seat=seat):
            return replace(frame, hands=with_entry(frame.hands, seat, fact.cards))
        case Kept(seat=seat):
            return replace(
                frame,
                hands=with_entry(frame.hands, seat, fact.cards),
                discards=with_entry(frame.discards, seat, fact.discarded),
            )
        case CardTurned():
            return replace(frame, kana=fact.kana)
        case WordPlayed(seat=seat):
            won = frame.pile_cards[seat] + "".join(fact.taken)
            return replace(
                frame,
                kana=fact.next_kana,
                hands=tuple(map(cards.without, frame.hands, fact.taken)),
                piles=with_entry(frame.piles, seat, fact.pile),
                pile_cards=with_entry(frame.pile_cards, seat, won),
            )
        case LapBonus():
            return replace(frame, piles=fact.piles)
        case BonusCards():
            return replace(frame, pile_cards=tuple(map(str.__add__, frame.pile_cards, fact.cards)))
        case GameScored():
            return replace(frame, totals=tuple(line.total for line in fact.lines))
    return frame
