from functools import cache

import pytest
from msgspec.structs import replace

from engine.kana import sound_key
from engine.mahjong.actions import Discard, ProveTenpai, Riichi, Win
from engine.mahjong.cards import is_listed
from engine.mahjong.cpu.advice import best_win, risk
from engine.mahjong.cpu.levels import SKILLS, knowledge
from engine.mahjong.cpu.lexicon import lexicon, pack, shortfall, unpack
from engine.mahjong.cpu.sketches import Sketcher, live_tiles
from engine.mahjong.facts import BallotOpened, Called, ClaimLost, Discarded
from engine.mahjong.game import GAME
from engine.mahjong.tiles import sort_tiles, without
from engine.mahjong.yaku import base_points
from engine.rng import Rng
from engine.words.referee import open_referee
from tests.engine.mahjong.support import Match, declare, new_match, position

TOMATO = "とまと しじみ ひかり たぬき いえ"
LEVELS = ("easy", "normal", "hard", "normal")


def choose(match, seat, level="normal"):
    return GAME.choose(match.view(seat), level, Rng(b"cpu"))


def play_hand(seed, levels=LEVELS, banned=(), **table):
    """The finished match, and each state and action on the way."""
    state = new_match(humans=(), preset="quick", seed=seed, **table).state
    match, moves = Match(GAME.with_bans(state, banned)), []
    while match.asked:
        seat = min(match.asked)
        moves.append((match.state, seat, choose(match, seat, levels[seat])))
        match.play(*moves[-1][1:])
    return match, moves


@cache
def played():
    return [play_hand(seed) for seed in range(8)]


def test_cpus_call_declare_riichi_and_win_with_words_that_the_referee_passes():
    matches, judge = [match for match, _ in played()], open_referee().judge
    assert any(match.facts(Called) for match in matches)
    assert any(fact.riichi for match in matches for fact in match.facts(Discarded))
    for match in matches:
        result = match.state.result
        assert not match.facts(BallotOpened | ClaimLost)
        for word in result.claim.words:
            assert judge(word.reading, game="mahjong").decision == "accept"
        for line in result.claim.lines:
            assert is_listed(result.claim.words[line.words[0]].reading, result.deal.themes)
    assert sum(bool(hand.layout) for m in matches for hand in m.state.result.hands) >= 24


def test_after_its_first_move_a_cpu_is_never_asked_about_a_discard():
    for _, moves in played():
        assert sum(state.phase == "window" for state, _, _ in moves) == 3


def test_normal_leaves_a_claim_for_every_tile_with_which_it_would_win():
    waits = 0
    for _, moves in played()[:4]:
        for state, seat, action in moves[-8:]:
            if LEVELS[seat] != "normal" or not isinstance(action, Discard | Riichi):
                continue
            before, discarder = GAME.view(state, seat), (seat + 1) % 4
            hand = replace(before.hand, tiles=without(before.hand.tiles, action.tile), drawn="")
            planned = {plan.tile for plan in action.orders.plans if plan.purpose == "ron"}
            for tile in (tile for tile, left in live_tiles(before).items() if left):
                view = replace(before, hand=hand, tile=tile, turn=discarder, asked="claim")
                wins = bool(best_win(view, Sketcher(view, SKILLS["normal"], tile)))
                assert wins == (tile in planned), tile
                waits += wins
    assert waits


def test_a_cpu_that_is_asked_can_win_on_the_last_copy_of_a_tile():
    hand = "とまと しじみ ひかり たぬき ごい"
    match = Match(position({0: hand.replace("ご", "") + "ぽ", 1: "ご"}))
    match.play(0, Riichi(declare(hand))).until(1, "turn").play(1, Discard("ご")).hand_over(0)
    assert live_tiles(match.view(0))["ご"] == 1
    assert match.play(0, choose(match, 0)).time_out().state.result.winner == 0


@pytest.mark.parametrize(("mark", "kind"), [("", Win), ("?", Discard)])
def test_a_cpu_finishes_a_persons_riichi_if_its_words_need_no_vote(mark, kind):
    hand = "ぬぺぬ へげぜぞ ぼぴぷ でだざび"
    match = Match(position({0: hand[:-1] + "ぽ"}, "ああいび"))
    match.play(0, Riichi(declare(hand + mark))).until(0, "turn").hand_over(0)
    assert isinstance(choose(match, 0), kind)


def test_a_cpu_dealer_proves_tenpai():
    state, seat, action = next(
        move for _, moves in played() for move in moves if isinstance(move[2], Riichi)
    )
    view = GAME.view(GAME.apply(state, seat, action).state, seat)
    view = replace(view, hand=replace(view.hand, registered=None), asked="tenpai", phase="tenpai")
    assert isinstance(GAME.choose(view, LEVELS[seat], Rng(b"cpu")), ProveTenpai)


def test_cpus_win_under_the_stricter_house_rules():
    match, _ = play_hand(1, ["hard"] * 4, four_point_minimum=True, one_short_word=True)
    result = match.state.result
    assert base_points(result.score) >= 4
    assert sum(len(word.reading) == 2 for word in result.claim.words) <= 1


def test_cpus_avoid_the_words_that_a_server_has_banned():
    banned = tuple(sound_key(word.reading) for word in played()[0][0].state.result.claim.words)
    _, moves = play_hand(0, banned=banned)
    said = {word.reading for state, _, _ in moves for hand in state.hands for word in hand.layout}
    assert said
    assert not set(map(sound_key, said)) & set(banned)


def test_each_cpu_has_its_own_share_of_the_words_and_a_better_level_knows_more():
    state = new_match(humans=()).state
    known = [
        [knowledge(GAME.view(state, seat), skill).words for skill in SKILLS.values()]
        for seat in range(4)
    ]
    assert len({normal for _, normal, _ in known}) == 4
    for easy, normal, hard in known:
        assert easy.bit_count() < normal.bit_count() < hard.bit_count()
        assert easy & normal & hard == easy


def test_a_discard_is_risky_against_riichi_and_less_so_if_it_has_gone_by():
    calm = Match(position({0: TOMATO[:-1] + "ぽ"}))
    threatened = Match(calm.state).play(0, Riichi(declare(TOMATO))).view(1)
    assert risk(calm.view(1), "い") == 0
    assert risk(threatened, "い") > risk(threatened, "ぺ") > risk(threatened, "ぽ") > 0


def test_the_index_agrees_with_counting():
    words, tiles = lexicon(), "いいうかきくしたつとまんんー"
    for gaps, found in enumerate(words.by_gaps(tiles)):
        expected = [entry for entry in words.entries if len(without(entry.tiles, tiles)) == gaps]
        assert list(words.members(found)) == expected
    assert sort_tiles(unpack(shortfall(pack("いうか"), pack("いいいかぱ")))) == "いいぱ"
