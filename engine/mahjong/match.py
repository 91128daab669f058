"""The course of a match: dealing, drawing, paying and passing the deal on."""

from collections.abc import Sequence
from typing import Literal

from engine.game import Feat, Outcome, Step, private, public, rank_by
from engine.mahjong.cards import banned_examples, turn_up, with_words
from engine.mahjong.facts import Dealt, Drew, Fact, HandEnded, HandStarted, MatchEnded
from engine.mahjong.layout import words_to_show
from engine.mahjong.model import (
    MAX_REPEATS,
    SEATS,
    START_POINTS,
    STRIKES,
    Card,
    Claim,
    Deal,
    Hand,
    Result,
    Revealed,
    Rules,
    Score,
    Seat,
    State,
    Tally,
)
from engine.mahjong.table import Table
from engine.mahjong.themes import themes
from engine.mahjong.tiles import HAND_SIZE, TILES, sort_tiles
from engine.mahjong.yaku import payments
from engine.options import HouseRule, Options, switch
from engine.rng import Rng, derive_seed
from engine.voting import THEME_WORDS

HOUSE_RULES = (
    switch("one_round"),
    HouseRule("turn_seconds", (20, 30, 45, 60, 90, 120), 45),
    HouseRule("claim_seconds", (3, 5, 8, 10, 15), 5),
    switch("four_point_minimum"),
    switch("one_short_word"),
    switch("full_tsumo"),
    switch("honour"),
)

WANTED_ONLY, ASK_ALL = "mahjong_wanted_only", "mahjong_ask_all"
"""The preferences with which a person starts a match."""

PREPARED_TILES, PREPARED_CARDS = "prepared_tiles", "prepared_cards"
"""The extras of a lesson: each seat's tiles and then the wall, and the names of its themes."""


def _starts_wanted_only(options: Options, seat: int, humans: Sequence[bool]) -> bool:
    if PREPARED_TILES in options.extras:
        return humans[seat]
    preferences = options.preferences(seat)
    if preferences is None or ASK_ALL in preferences:
        return False
    # Alone, three windows in a row would be most of the game.
    return WANTED_ONLY in preferences or sum(humans) == 1


def _rules(options: Options) -> Rules:
    chosen = options.resolve(HOUSE_RULES)
    return Rules(
        rounds=0 if options.preset == "quick" else 1 if chosen["one_round"] else 2,
        turn_seconds=int(chosen["turn_seconds"]),
        claim_seconds=int(chosen["claim_seconds"]),
        four_point_minimum=bool(chosen["four_point_minimum"]),
        one_short_word=bool(chosen["one_short_word"]),
        full_tsumo=bool(chosen["full_tsumo"]),
        honour=bool(chosen["honour"]),
    )


def set_up(options: Options, humans: Sequence[bool], seed: bytes) -> Step[State, Fact]:
    if len(humans) != SEATS:
        raise ValueError(f"mahjong needs {SEATS} seats, not {len(humans)}")
    dealer = Rng(derive_seed(seed, "dealer")).below(SEATS)
    personas = [int.from_bytes(derive_seed(seed, "persona", seat)[:4]) for seat in range(SEATS)]
    table = Table(
        State(
            _rules(options),
            seed,
            Deal(0, dealer, 0, 0, ()),
            wall="",
            seats=tuple(Seat(human, START_POINTS) for human in humans),
            hands=tuple(
                Hand("", persona, wanted_only=_starts_wanted_only(options, seat, humans))
                for seat, persona in enumerate(personas)
            ),
            phase="result",
            turn=dealer,
            serial=0,
            own_themes=options.extras.get("themes", ()),
            theme_words=options.extras.get(THEME_WORDS, ()),
        )
    )
    if tiles := "".join(options.extras.get(PREPARED_TILES, ())):
        english = {theme.name: theme.english for theme in themes()}
        cards = tuple(Card(name, english[name]) for name in options.extras[PREPARED_CARDS])
        _hand_out(table, Deal(1, 0, 0, 0, cards, set_aside=len(TILES) - len(tiles)), tiles)
    else:
        _deal(table, dealer, moved=0, repeats=0)
    return table.step()


def _deal(table: Table, dealer: int, *, moved: int, repeats: int) -> None:
    state = table.state
    number = state.deal.number + 1
    cards = with_words(turn_up(state.seed, number, state.own_themes), state.theme_words)
    deal = Deal(number, dealer, moved, repeats, cards)
    wall = "".join(Rng(derive_seed(state.seed, "wall", number)).shuffled(TILES))
    _hand_out(table, deal, wall)


def _hand_out(table: Table, deal: Deal, wall: str) -> None:
    state = table.state
    table.tell(public(HandStarted(deal, tuple(seat.points for seat in state.seats))))
    hands = []
    for seat, old in enumerate(state.hands):
        tiles, wall = sort_tiles(wall[: HAND_SIZE - 1]), wall[HAND_SIZE - 1 :]
        hands.append(Hand(tiles, old.persona, wanted_only=old.wanted_only))
        table.tell(private(seat, Dealt(seat, tiles)))
    seats = tuple(Seat(seat.human, seat.points) for seat in state.seats)
    table.change(deal=deal, wall=wall, seats=seats, hands=tuple(hands), result=None)
    _draw(table, deal.dealer)


def _draw(table: Table, seat: int) -> None:
    state = table.state
    tile = state.wall[0]
    table.enter("turn", turn=seat, tile="", wall=state.wall[1:])
    table.change_hand(seat, tiles=sort_tiles(state.hands[seat].tiles + tile), drawn=tile)
    if state.seats[seat].call_paused:
        table.change_seat(seat, call_paused=False)
    table.tell(private(seat, Drew(seat, tile)))


def play_on(table: Table) -> None:
    """Go on from a discard that nobody took."""
    state = table.state
    dealer = state.deal.dealer
    if state.wall:
        _draw(table, (state.turn + 1) % SEATS)
    elif _may_repeat(state) and state.seats[dealer].lost_votes < STRIKES:
        table.enter("tenpai", turn=dealer, tile="")
    else:
        end_in_draw(table)


def _is_last_deal(state: State) -> bool:
    return state.deal.moved + 1 >= SEATS * state.rules.rounds


def _may_repeat(state: State) -> bool:
    points = [seat.points for seat in state.seats]
    if _is_last_deal(state) and points[state.deal.dealer] == max(points):
        return False
    return state.rules.rounds > 0 and state.deal.repeats < MAX_REPEATS


def may_deal_again(state: State) -> bool:
    return _may_repeat(state) or not _is_last_deal(state)


def _sequel(state: State, claim: Claim | None) -> Literal["repeat", "move", "end"]:
    if claim and claim.seat == state.deal.dealer and _may_repeat(state):
        return "repeat"
    return "end" if _is_last_deal(state) else "move"


def _record_feats(table: Table, claim: Claim, score: Score) -> None:
    words = " ".join(word.reading for word in claim.words)
    feats = [Feat(claim.seat, "best_hand", score.points, words)]
    feats += [Feat(claim.seat, f"yaku:{key}", points) for key, points in score.yaku]
    table.change(feats=(*table.state.feats, *feats))


def end_in_win(table: Table, claim: Claim, tallies: tuple[Tally, ...], score: Score) -> None:
    state = table.state
    discarder = state.turn if claim.purpose == "ron" else None
    paid = payments(
        score.points,
        winner=claim.seat,
        dealer=state.deal.dealer,
        discarder=discarder,
        full_tsumo=state.rules.full_tsumo,
    )
    for seat, gain in enumerate(paid):
        table.change_seat(seat, points=state.seats[seat].points + gain)
    _record_feats(table, claim, score)
    _end_hand(table, claim, tallies, score, discarder, paid)


def end_in_draw(table: Table, proof: Claim | None = None, tallies: tuple[Tally, ...] = ()) -> None:
    _end_hand(table, proof, tallies, Score(), None, (0,) * SEATS)


def _end_hand(
    table: Table,
    claim: Claim | None,
    tallies: tuple[Tally, ...],
    score: Score,
    discarder: int | None,
    paid: tuple[int, ...],
) -> None:
    state = table.state
    points = tuple(seat.points for seat in state.seats)
    hands = tuple(
        Revealed(hand.tiles, words_to_show(hand, seat.open_words), seat.open_words)
        for seat, hand in zip(state.seats, state.hands, strict=True)
    )
    sequel = _sequel(state, claim)
    deal, banned = state.deal, banned_examples(state.deal.themes, state.rules.banned)
    result = Result(deal, claim, tallies, score, discarder, paid, points, hands, sequel, banned)
    table.tell(public(HandEnded(result)))
    if sequel == "end":
        table.enter("over", result=result, tile="")
        table.tell(public(MatchEnded(points, rank_by(points))))
    else:
        humans = tuple(seat for seat in range(SEATS) if state.seats[seat].human)
        table.enter("result", result=result, tile="", reading=humans)
        deal_when_read(table)


def deal_when_read(table: Table, reader: int | None = None) -> None:
    """Note that a seat has finished with the result, and deal again once all have."""
    table.change(reading=tuple(seat for seat in table.state.reading if seat != reader))
    deal, result = table.state.deal, table.state.result
    if table.state.reading or result is None:
        return
    if result.sequel == "repeat":
        _deal(table, deal.dealer, moved=deal.moved, repeats=deal.repeats + 1)
    else:
        _deal(table, (deal.dealer + 1) % SEATS, moved=deal.moved + 1, repeats=0)


def outcome_of(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    points = tuple(seat.points for seat in state.seats)
    paid = state.result.payments if state.result and state.deal.number > 1 else ()
    return Outcome(
        rank_by(points),
        points,
        "last_round" if state.rules.rounds else "one_hand",
        games=state.deal.number,
        helped=tuple(range(SEATS)) if state.rules.honour else state.self_counted,
        feats=state.feats,
        earlier_scores=tuple(now - gain for now, gain in zip(points, paid, strict=False)),
    )
