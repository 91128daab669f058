"""From one game to the next: the deal, the score and the end of the match."""

from msgspec.structs import replace

from engine.game import Outcome, private, public, rank_by
from engine.rng import Rng, derive_seed
from engine.tanen import cards, hints
from engine.tanen.facts import Dealt, GameScored, GameStarted, ScoreLine, StopAgreed
from engine.tanen.model import ONE_GAME, Events, Rules, State, waiting
from engine.tanen.view import view_of


def start(
    rules: Rules, humans: tuple[bool, ...], seed: bytes, events: Events, first_deck: str = ""
) -> State:
    """With `first_deck`, seat 0 deals the first game from a deck that has those cards on top."""
    if len(cards.without(cards.DECK, first_deck)) + len(first_deck) != len(cards.DECK):
        raise ValueError(f"a prepared deck takes each card at most once, not {first_deck!r}")
    seats = len(humans)
    no_cards = ("",) * seats
    before_first_game = State(
        rules=rules,
        seed=seed,
        humans=humans,
        totals=(0,) * seats,
        best_words=(None,) * seats,
        game=0,
        dealer=seats - 1 if first_deck else Rng(derive_seed(seed, "dealer")).below(seats),
        phase="next",
        prompt_id=0,
        answers=(),
        deck=cards.DECK,
        hands=no_cards,
        discards=no_cards,
        taken=no_cards,
        bonus_cards=no_cards,
        piles=(),
    )
    return _deal(before_first_game, events, first_deck)


def _deal(state: State, events: Events, top: str = "") -> State:
    seats = len(state.humans)
    game, dealer = state.game + 1, (state.dealer + 1) % seats
    shuffled = "".join(Rng(derive_seed(state.seed, game)).shuffled(cards.DECK))
    deck = top + cards.without(shuffled, top)
    size = cards.deal_size(seats)
    hands = tuple([cards.in_order(deck[seat * size : (seat + 1) * size]) for seat in range(seats)])
    tie_break = game > 1 and _is_due_to_end(state)
    events.append(public(GameStarted(game, dealer, state.totals, tie_break)))
    for seat, hand in enumerate(hands):
        keep = cards.keep_size(seats, dealer=seat == dealer)
        events.append(private(seat, Dealt(seat, hand, keep)))
    no_cards = ("",) * seats
    return State(
        rules=state.rules,
        seed=state.seed,
        humans=state.humans,
        totals=state.totals,
        best_words=state.best_words,
        game=game,
        dealer=dealer,
        phase="keep",
        prompt_id=state.prompt_id + 1,
        answers=(None,) * seats,
        deck=deck[seats * size :],
        hands=hands,
        discards=no_cards,
        taken=no_cards,
        bonus_cards=no_cards,
        piles=(0,) * seats,
        turn=dealer,
        stopping=state.stopping,
        voted_in=state.voted_in,
        self_counted=state.self_counted,
    )


def is_game_over(state: State) -> bool:
    return "" in state.hands or max(state.piles) >= cards.FULL_PILE


def score_game(state: State, events: Events) -> State:
    lines = []
    for pile, hand, total in zip(state.piles, state.hands, state.totals, strict=True):
        pile_points, hand_points = cards.PILE_CARD_POINTS * pile, cards.points(hand)
        lines.append(
            ScoreLine(pile, pile_points, hand, hand_points, total + pile_points + hand_points)
        )
    result = GameScored(
        state.game, "empty_hand" if "" in state.hands else "full_pile", tuple(lines)
    )
    events.append(public(result))
    state = replace(
        state,
        totals=tuple([line.total for line in lines]),
        result=result,
        phase="next",
        prompt_id=state.prompt_id + 1,
        answers=(None,) * len(lines),
    )
    for seat, human in enumerate(state.humans):
        if human and (best := hints.best_word(view_of(state, seat))):
            events.append(private(seat, best))
    if state.rules.target == ONE_GAME or (_is_due_to_end(state) and _has_sole_leader(state)):
        return replace(state, phase="over")
    return settle_break(state, events)


def settle_break(state: State, events: Events) -> State:
    """Deal again, or end the match, once every human has answered between games."""
    if waiting(state):
        return state
    wishes = [stop for stop, human in zip(state.answers, state.humans, strict=True) if human]
    if wishes and all(wishes):
        events.append(public(StopAgreed()))
        # A tie gets one more game, but a table that asks twice is let go.
        if state.stopping or _has_sole_leader(state):
            return replace(state, phase="over", stopping=True)
        state = replace(state, stopping=True)
    return _deal(state, events)


def _is_due_to_end(state: State) -> bool:
    return state.stopping or max(state.totals) >= state.rules.target


def _has_sole_leader(state: State) -> bool:
    return state.totals.count(max(state.totals)) == 1


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    if state.rules.target == ONE_GAME:
        reason = "one_game"
    else:
        reason = "target" if max(state.totals) >= state.rules.target else "agreed"
    last_game = state.result.lines if state.result and state.game > 1 else ()
    return Outcome(
        ranks=rank_by(state.totals),
        scores=state.totals,
        reason=reason,
        games=state.game,
        helped=tuple(range(len(state.totals))) if state.rules.honour else state.self_counted,
        feats=tuple(feat for feat in state.best_words if feat is not None),
        earlier_scores=tuple(line.total - line.points for line in last_game),
    )
