"""What voters, onlookers and the claimant can do while a ballot is open."""

from msgspec.structs import replace

from engine.game import Refusal, public, with_entry
from engine.mahjong.actions import Argue, CountIt, Pass, Vote
from engine.mahjong.claims import close_ballot_if_certain, hear
from engine.mahjong.facts import Argued
from engine.mahjong.model import SEATS, Ballot
from engine.mahjong.table import Table
from engine.mahjong.view import is_open_to_onlookers, question
from engine.voting import argument_fault, with_onlooker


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
