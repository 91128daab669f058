"""The claim window that follows each discard, and the hearing of claims, with their votes."""

from msgspec.structs import replace

from engine.game import Refusal, private, public, with_entry
from engine.mahjong import ballots, match
from engine.mahjong.actions import Argue, CountIt, Pass, Vote
from engine.mahjong.checks import check_call, check_win, known_word, listed_declaration
from engine.mahjong.facts import Argued, BallotOpened, Called, ClaimLost, Outranked, SelfCounted
from engine.mahjong.model import SEATS, STRIKES, Ballot, Claim, Standing, State, Tally
from engine.mahjong.table import Table
from engine.mahjong.tiles import without
from engine.mahjong.view import (
    WINDOW_QUESTIONS,
    is_open_to_onlookers,
    question,
    view_of,
    voters,
    waiting_for,
)
from engine.voting import argument_fault, with_onlooker, with_voted_word

_AFTER = [tuple((seat + step) % SEATS for step in range(1, SEATS)) for seat in range(SEATS)]


def first_standing(state: State, seat: int) -> Standing:
    """How a seat is asked about the discard. Only its own words and choices count."""
    hand = state.hands[seat]
    if not state.seats[seat].human:
        return "asked" if hand.plans is None else "idle"
    if hand.layout or hand.registered:
        view = view_of(state, seat)
        if not (view.call_bar and view.win_bar) and state.tile in view.wanted:
            return "held"
    return "idle" if hand.wanted_only else "asked"


def open_window(table: Table, tile: str) -> None:
    table.enter("window", tile=tile)
    state = table.state
    for seat in _AFTER[state.turn]:
        if (standing := first_standing(state, seat)) != "idle":
            table.change_hand(seat, standing=standing)
    close_window_if_answered(table)


def _planned_claim(state: State, seat: int) -> Claim | None:
    for plan in state.hands[seat].plans or ():
        if plan.tile == state.tile and plan.words:
            view = view_of(state, seat)
            if plan.purpose == "ron":
                checked = check_win(view, seat, listed_declaration(view, plan.words))
            else:
                checked = check_call(view, seat, known_word(plan.words[0]))
            if not isinstance(checked, Refusal):
                return checked.claim
    return None


def close_window_if_answered(table: Table) -> None:
    state = table.state
    for hand in state.hands:
        if hand.standing in WINDOW_QUESTIONS:
            return
    for seat in _AFTER[state.turn]:
        hand = state.hands[seat]
        if hand.standing != "idle":
            table.change_hand(seat, standing="idle")
        if hand.plans and not hand.claim and (claim := _planned_claim(state, seat)):
            table.change_hand(seat, claim=claim)
    _hear_next(table)


def _pending(state: State) -> list[Claim]:
    """The claims on the discard: rons before calls, and then the nearest seat first."""
    claims = [claim for seat in _AFTER[state.turn] if (claim := state.hands[seat].claim)]
    return sorted(claims, key=lambda claim: claim.purpose != "ron") if claims else claims


def _hear_next(table: Table) -> None:
    if pending := _pending(table.state):
        table.change_hand(pending[0].seat, claim=None)
        hear(table, pending[0])
    else:
        match.play_on(table)


def hear(table: Table, claim: Claim) -> None:
    state = table.state
    if ballots.needs_ballot(claim, state.seats):
        table.enter("ballot", ballot=Ballot(claim))
        table.tell(public(BallotOpened(claim, state.deal.themes)))
        return
    if claim.appeal == "count":
        table.change(self_counted=tuple(sorted({*state.self_counted, claim.seat})))
        table.tell(public(SelfCounted(claim.seat)))
    _decide(table, claim, ballots.judge_unvoted(claim, state.seats, state.deal, state.rules))


def close_ballot_if_certain(table: Table, ballot: Ballot) -> None:
    table.change(ballot=ballot)
    state, claim = table.state, ballot.claim
    if claim.seat in waiting_for(state):
        return
    electorate = voters(state.seats, claim.seat)
    if electorate or ballot.onlookers or any(vote is not None for vote in ballot.votes):
        tallies = ballots.count_votes(ballot, electorate, state.deal)
    else:
        tallies = ballots.judge_unvoted(claim, state.seats, state.deal, state.rules)
    if tallies is None:
        return
    voted_in = state.voted_in
    for word in (claim.words[index] for index in ballots.voted_in(tallies)):
        voted_in = with_voted_word(voted_in, word.spelling, word.reading)
    themed = (*state.voted_for_themes, *ballots.voted_for_themes(claim, tallies, state.deal))
    table.change(ballot=None, voted_in=voted_in, voted_for_themes=tuple(dict.fromkeys(themed)))
    _decide(table, claim, tallies)


def _decide(table: Table, claim: Claim, tallies: tuple[Tally, ...]) -> None:
    if ballots.failed_words(tallies):
        _lose(table, claim, tallies)
    elif claim.purpose == "call":
        _dismiss_others(table, claim.seat)
        _lay_open(table, claim, tallies)
    elif not ballots.is_enough(score := ballots.surviving_score(claim, tallies), table.state.rules):
        _lose(table, claim, tallies)
    elif claim.purpose == "tenpai":
        match.end_in_draw(table, claim, tallies)
    else:
        _dismiss_others(table, claim.seat)
        match.end_in_win(table, claim, tallies, score)


def _dismiss_others(table: Table, by: int) -> None:
    for claim in _pending(table.state):
        table.change_hand(claim.seat, claim=None)
        table.tell(private(claim.seat, Outranked(claim.seat, claim.purpose, by)))


def _lose(table: Table, claim: Claim, tallies: tuple[Tally, ...]) -> None:
    seat, barred = claim.seat, False
    # A ballot that nobody answered costs nothing, but waiting people are put to only two a turn.
    is_answered = any(tally.is_answered for tally in tallies)
    is_last_try = is_answered or table.state.hands[seat].was_unanswered
    if not is_answered and claim.purpose in ("tsumo", "tenpai") and not claim.appeal:
        table.change_hand(seat, was_unanswered=True)
        if is_last_try:
            table.change_seat(seat, win_paused=True)
    if is_answered and claim.purpose == "call":
        table.change_seat(seat, call_paused=True)
    elif is_answered and claim.purpose != "tenpai":
        lost = table.state.seats[seat].lost_votes + 1
        table.change_seat(seat, lost_votes=lost, win_paused=True, shown=claim.words)
        barred = lost >= STRIKES
    table.tell(public(ClaimLost(claim, tallies, barred)))
    if claim.purpose == "tenpai" and is_last_try:
        match.end_in_draw(table)
    elif claim.purpose == "tenpai":
        table.enter("tenpai")
    elif claim.purpose == "tsumo":
        table.enter("turn")
    else:
        _hear_next(table)


def _lay_open(table: Table, claim: Claim, tallies: tuple[Tally, ...]) -> None:
    state, seat, word = table.state, claim.seat, claim.words[0]
    table.change_hand(seat, tiles=without(state.hands[seat].tiles, without(word.tiles, claim.tile)))
    table.change_seat(seat, open_words=(*state.seats[seat].open_words, word))
    table.change_seat(state.turn, discards=state.seats[state.turn].discards[:-1])
    for other in range(SEATS):
        if state.seats[other].ippatsu:
            table.change_seat(other, ippatsu=False)
    table.tell(public(Called(seat, state.turn, claim.tile, word, tallies)))
    table.enter("turn", turn=seat)


def act(
    table: Table, ballot: Ballot, seat: int, action: Vote | Pass | Argue | CountIt
) -> Refusal | None:
    asked, claim = question(table.state, seat), ballot.claim
    is_onlooker = seat >= SEATS and is_open_to_onlookers(table.state.seats, claim)
    match action:
        case Vote() if asked == "vote" or is_onlooker:
            return _vote(table, ballot, seat, tuple(sorted(set(action.rejected))))
        case Pass() if asked:
            close_ballot_if_certain(table, replace(ballot, silent=(*ballot.silent, seat)))
        case Argue() if seat == claim.seat:
            if fault := argument_fault(action.argument, ballot.argument):
                return fault
            table.change(ballot=replace(ballot, argument=action.argument))
            table.tell(public(Argued(seat, action.argument)))
        case CountIt() if asked == "appeal":
            table.change(ballot=None)
            hear(table, replace(claim, appeal="count"))
        case _:
            return Refusal("not_now")
    return None


def _vote(table: Table, ballot: Ballot, seat: int, rejected: tuple[int, ...]) -> Refusal | None:
    if not all(0 <= index < len(ballot.claim.lines) for index in rejected):
        return Refusal("no_such_line")
    if seat < SEATS:
        ballot = replace(ballot, votes=with_entry(ballot.votes, seat, rejected))
    elif onlookers := with_onlooker(ballot.onlookers, seat - SEATS, rejected):
        ballot = replace(ballot, onlookers=onlookers)
    else:
        return Refusal("not_now")
    close_ballot_if_certain(table, ballot)
    return None
