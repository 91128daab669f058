"""Within one game: keeping cards, taking them with a word, and passing the turn on."""

from typing import Literal

from msgspec.structs import replace

from engine import kana
from engine.game import Feat, private, public, sealed, with_entry
from engine.tanen import cards
from engine.tanen.facts import BonusCards, CardTurned, Kept, LapBonus, TurnSkipped, WordPlayed
from engine.tanen.match import is_game_over, score_game
from engine.tanen.model import Events, State


def keep(state: State, seat: int, kept: str, events: Events) -> State:
    discarded = cards.without(state.hands[seat], kept)
    events.append(private(seat, Kept(seat, kept, discarded)))
    state = replace(
        state,
        hands=with_entry(state.hands, seat, kept),
        discards=with_entry(state.discards, seat, discarded),
        answers=with_entry(state.answers, seat, True),
    )
    if None in state.answers:
        return state
    deck = state.deck[1:] + "ん" if state.deck[0] == "ん" else state.deck
    events.append(public(CardTurned(state.dealer, deck[0])))
    return _begin_turn(replace(state, deck=deck[1:], face_up=deck[0], kana=deck[0]), state.dealer)


def play_word(
    state: State, spelling: str, reading: str, events: Events, written: str = ""
) -> State:
    """Hand the speaker every card that the word names."""
    seat = state.turn
    lost = cards.hit_by(reading, state.hands)
    lost[seat] = ""
    won = "".join(lost)
    pile = state.piles[seat] + len(won)
    following = kana.next_kana(reading, skip_long=state.rules.skip_long)
    played = WordPlayed(seat, spelling, reading, tuple(lost), pile, following, written)
    events.append(public(played))
    state = replace(
        state,
        kana=following,
        doubt=None,
        history=(*state.history, played),
        used=(*state.used, kana.sound_key(reading)),
    )
    if won:
        state = replace(
            state,
            hands=tuple(map(cards.without, state.hands, lost)),
            taken=with_entry(state.taken, seat, state.taken[seat] + won),
            piles=with_entry(state.piles, seat, pile),
            best_words=_best_words(state, played, cards.swing(won)),
        )
        if is_game_over(state):
            return score_game(state, events)
    return _pass_turn(state, events)


def _best_words(state: State, word: WordPlayed, value: int) -> tuple[Feat | None, ...]:
    best = state.best_words[word.seat]
    if best is not None and best.value >= value:
        return state.best_words
    detail = word.spelling
    if kana.to_hiragana(detail) != word.reading:
        detail += f"（{word.reading}）"
    return with_entry(state.best_words, word.seat, Feat(word.seat, "best_word", value, detail))


def skip_turn(state: State, reason: Literal["pass", "lost_votes"], events: Events) -> State:
    skipped = TurnSkipped(state.turn, state.kana, reason)
    events.append(public(skipped))
    return _pass_turn(replace(state, history=(*state.history, skipped)), events)


def _pass_turn(state: State, events: Events) -> State:
    following = (state.turn + 1) % len(state.hands)
    if following == state.dealer:
        state = _give_lap_bonus(state, events)
        if is_game_over(state):
            return score_game(state, events)
    return _begin_turn(state, following)


def _begin_turn(state: State, seat: int) -> State:
    new_id = state.prompt_id + 1
    return replace(state, phase="speak", turn=seat, prompt_id=new_id, turn_id=new_id, lost_votes=0)


def _give_lap_bonus(state: State, events: Events) -> State:
    seats = len(state.hands)
    drawn, piles = [""] * seats, list(state.piles)
    for depth in range(seats - 1):
        seat = (state.dealer + 1 + depth) % seats
        drawn[seat] = state.deck[depth : depth + 1]
        piles[seat] += 1
    bonus = LapBonus(state.dealer, tuple(piles))
    events += (public(bonus), sealed(BonusCards(tuple(drawn))))
    return replace(
        state,
        deck=state.deck[seats - 1 :],
        bonus_cards=tuple(map(str.__add__, state.bonus_cards, drawn)),
        piles=bonus.piles,
        history=(*state.history, bonus),
    )
