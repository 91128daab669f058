import pytest
from msgspec.structs import replace

from engine.game import Feat
from engine.mahjong.actions import Discard, Next, Pass, ProveTenpai, SetWantedOnly, Vote
from engine.mahjong.facts import Dealt, HandEnded, HandStarted, MatchEnded
from engine.mahjong.game import GAME
from engine.mahjong.model import Card
from engine.options import Options
from tests.engine.mahjong.support import Match, arrange, declare, new_match, position, win

TOMATO = "とまと しじみ ひかり たぬき いえ"


def at(state, *, moved=0, repeats=0, points=(50, 50, 50, 50)):
    seats = tuple(replace(s, points=p) for s, p in zip(state.seats, points, strict=True))
    return Match(
        replace(state, seats=seats, deal=replace(state.deal, moved=moved, repeats=repeats))
    )


def won(dealer=0, table=None, **stage):
    """Seat 0 has won 3 points by tsumo."""
    return at(position({0: TOMATO}, dealer=dealer, **(table or {})), **stage).play(0, win(TOMATO))


def exhausted(table=None, **stage):
    """The wall has run out, and the dealer in seat 0 lacks one tile."""
    state = position({0: TOMATO[:-1] + "ぽ"}, left=0, **(table or {}))
    return at(state, **stage).play(0, Discard("ぽ")).time_out()


def next_deal(match):
    deal = match.time_out().state.deal
    return deal.dealer, deal.moved, deal.repeats


def test_the_deal():
    step = new_match()
    state, dealer = step.state, step.state.deal.dealer
    assert [len(hand.tiles) - (seat == dealer) for seat, hand in enumerate(state.hands)] == [13] * 4
    assert (len(state.wall), len(state.deal.themes)) == (83, 2)
    assert [(p.seat, p.seconds, p.required) for p in GAME.prompts(state)] == [(dealer, 45, True)]
    assert [e.audience for e in step.events if isinstance(e.fact, Dealt)] == [
        (0,),
        (1,),
        (2,),
        (3,),
    ]
    assert {new_match(seed=seed).state.deal.dealer for seed in range(20)} == {0, 1, 2, 3}


def test_bad_tables_are_not_set_up():
    with pytest.raises(ValueError, match="4 seats"):
        GAME.setup(Options(), [True] * 3, b"seed")
    with pytest.raises(ValueError, match="turn_seconds"):
        new_match(turn_seconds=1)


@pytest.mark.parametrize(
    ("table", "hands"), [({}, 8), ({"one_round": True}, 4), ({"preset": "quick"}, 1)]
)
def test_a_match_of_draws_has_new_themes_each_hand_and_a_shared_first_place(table, hands):
    match = Match(new_match(humans=(), **table).state)
    first = match.state.deal
    while match.asked:
        match.time_out()
    deals = [first] + [fact.deal for fact in match.facts(HandStarted)]
    assert [deal.dealer for deal in deals] == [(first.dealer + n) % 4 for n in range(hands)]
    assert len({card for deal in deals for card in deal.themes}) == 2 * hands
    outcome = GAME.outcome(match.state)
    assert (outcome.ranks, outcome.games, outcome.helped) == ((1, 1, 1, 1), hands, ())
    assert match.refusal(0, Next()).code == "match_over"


def test_a_servers_own_themes_join_the_deck():
    extras = {"themes": tuple(f"うちわ{n}" for n in range(128))}
    cards = {c for seed in range(8) for c in new_match(seed=seed, extras=extras).state.deal.themes}
    own = {card for card in cards if card.name in extras["themes"]}
    assert own == {Card(card.name) for card in own}
    assert 0 < len(own) < len(cards)


def test_the_dealer_stays_after_winning_at_most_three_times():
    assert next_deal(won(dealer=0, repeats=2)) == (0, 0, 3)
    assert next_deal(won(dealer=0, repeats=3)) == (1, 1, 0)
    assert next_deal(won(dealer=3, repeats=2)) == (0, 1, 0)


@pytest.mark.parametrize(
    ("dealer", "points", "sequel"),
    [(1, (50, 50, 50, 50), "end"), (0, (50, 50, 50, 50), "end"), (0, (10, 90, 50, 50), "repeat")],
)
def test_the_last_dealer_repeats_only_from_behind(dealer, points, sequel):
    assert won(dealer, moved=7, points=points).state.result.sequel == sequel


def test_the_quick_preset_is_one_hand_whoever_wins_and_scores_may_go_below_zero():
    match = won(table={"preset": "quick", "honour": True}, points=(50, 1, 99, 50))
    outcome = GAME.outcome(match.state)
    assert match.facts(MatchEnded) == [MatchEnded((56, -1, 97, 48), (2, 4, 1, 3))]
    assert (outcome.scores, outcome.helped) == ((56, -1, 97, 48), (0, 1, 2, 3))
    assert outcome.feats == (
        Feat(0, "best_hand", 3, TOMATO),
        Feat(0, "yaku:palindrome", 2),
        Feat(0, "yaku:tsumo", 1),
    )


def test_the_result_reveals_every_hand_with_its_layout():
    match = Match(position({0: TOMATO, 2: "ぱん"})).play(2, arrange("ぱんだ")).play(0, win(TOMATO))
    [ended] = match.facts(HandEnded)
    assert [hand.tiles for hand in ended.result.hands] == [h.tiles for h in match.state.hands]
    assert [word.reading for word in ended.result.hands[2].layout] == ["ぱんだ"]


def test_the_next_hand_waits_for_the_humans_and_keeps_only_their_preference():
    match = won(table={"humans": (0, 1, 2)}).play(1, SetWantedOnly(True)).play(0, Next())
    assert match.refusal(1, arrange("ねこ")).code == "not_now"
    assert match.hand_over(2).asked == {1: "next"}
    match.play(1, Next())
    assert (match.asked, match.state.deal.number) == ({0: "turn"}, 2)
    assert match.view(1).hand.wanted_only


def test_a_dealer_who_proves_tenpai_stays_and_nobody_pays():
    match = exhausted()
    assert match.asked == {0: "tenpai"}
    assert match.refusal(0, ProveTenpai(declare("とまと しじみ"))).code == "not_one_away"
    assert match.refusal(0, ProveTenpai(declare("まとと" + TOMATO[3:]))).code == "no_yaku"
    result = match.play(0, ProveTenpai(declare(TOMATO))).state.result
    assert (result.winner, result.claim.tile, result.payments) == (None, "え", (0, 0, 0, 0))
    assert next_deal(match) == (0, 0, 1)


def test_a_proof_of_tenpai_is_voted_on_like_a_win():
    match = exhausted().play(0, ProveTenpai(declare(TOMATO + "?")))
    assert Match(match.state).play(1, Vote()).time_out().state.result.sequel == "repeat"
    assert Match(match.state).time_out().asked == {0: "tenpai"}
    assert next_deal(match.play(1, Vote((0,))).play(2, Vote((0,)))) == (1, 1, 0)


def test_without_a_proof_the_deal_moves_on():
    assert next_deal(exhausted().play(0, Pass())) == (1, 1, 0)


def test_no_proof_is_asked_for_where_it_could_change_nothing():
    assert exhausted(repeats=3).state.result.sequel == "move"
    assert exhausted({"preset": "quick"}).state.result.sequel == "end"
