"""What a player may work out during a game, and is shown after it."""

from msgspec.structs import replace

from engine.kana import sound_key
from engine.tanen import cards, inference, lexicon
from engine.tanen.actions import Pass
from engine.tanen.facts import BestWord
from engine.tanen.game import GAME
from engine.tanen.hints import best_word
from tests.engine.tanen.support import Match, position, say


def opening(hands, kana):
    """A position whose kana is the card turned up, as hindsight starts from that."""
    state = position(hands, kana)
    return replace(state, face_up=kana, deck=cards.without(state.deck + state.face_up, kana))


def best_words(match):
    return {e.audience: e.fact for e in match.events if isinstance(e.fact, BestWord)}


def test_a_named_kana_is_left_only_with_its_speaker():
    match = Match(position("あいも かきむ さしぬ", "ね", turn=1)).play(1, say("ねこ"))
    unsaid, speaker_only = inference.targets(GAME.view(match.state, 0))
    assert set(speaker_only) == set("ねこ")
    assert set(unsaid) == set(cards.DECK) - set("ねこあいも" + match.state.face_up)


def test_the_best_word_is_the_vocabularys_best_against_the_hands_of_that_turn():
    match = Match(opening("も いうし く", "か")).play(0, Pass()).play(1, say("かく"))
    best = best_words(match)[(0,)]
    most = max(cards.swing(set(e.cards) & set("いうしく")) for e in lexicon.starting_with("か"))
    assert (best.kana, best.reading[0], best.was_said) == ("か", "か", False)
    assert cards.swing(best.taken) == most


def test_a_word_that_nothing_beats_is_the_players_own():
    match = Match(opening("あ ぬむ へ", "ね")).play(0, say("ねぬむへ"))
    (best,) = best_words(match).values()
    assert (best.seat, best.reading, best.was_said) == (0, "ねぬむへ", True)


def test_no_best_word_gives_a_hand_away_before_the_score():
    match = Match(position("もあ いうし くき", "か")).play(0, Pass())
    assert best_word(GAME.view(match.state, 0)) is None


def test_a_word_banned_on_the_server_is_never_suggested():
    def best(state):
        return best_words(Match(state).play(0, Pass()).play(1, say("かく")))[(0,)]

    state = opening("も いうし く", "か")
    first = best(state)
    banned = replace(state.rules, banned=(sound_key(first.reading),))
    assert best(replace(state, rules=banned)).reading != first.reading
