"""What an earlier release stored must still load. The file holds a state, then each fact."""

from pathlib import Path

from engine.saves import decode_fact, decode_state
from engine.tanen.game import GAME
from engine.tanen.replay import frames
from tests.engine.tanen.support import Match

STATE, *FACTS = Path(__file__).with_name("format_1.jsonl").read_bytes().splitlines()


def test_a_match_stored_during_a_vote_plays_on_to_its_end():
    match = Match(decode_state(GAME, STATE, 1))
    assert set(match.asked.values()) == {"vote"}
    for _ in range(200):
        match.time_out()
    assert match.outcome.reason == "target"


def test_every_kind_of_stored_fact_loads_and_can_be_replayed():
    facts = [decode_fact(GAME, line, 1) for line in FACTS]
    assert len({type(fact) for fact in facts}) == 13
    assert [fact for frame in frames(facts) for fact in frame.facts] == facts


def test_a_word_counted_in_format_1_was_help_for_everyone():
    state = decode_state(GAME, STATE[:-1] + b',"is_self_counted":true}', 1)
    assert state.self_counted == tuple(range(len(state.totals)))
