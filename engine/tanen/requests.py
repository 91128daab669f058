"""What a person may ask for, and the action that it comes to."""

from engine.game import RefusedError, Tagged
from engine.tanen.actions import Abstain, Action, Allow, Argue, Keep, Next, Object, Pass, Say, Vote
from engine.tanen.doubt import lacks_voters, word_fault
from engine.tanen.view import View
from engine.voting import Appeal
from engine.words.referee import Words


class SayWord(Tagged, frozen=True):
    text: str
    reading: str = ""
    """Needed only where the text has several."""
    appeal: Appeal = ""


Request = SayWord | Keep | Pass | Object | Allow | Vote | Abstain | Argue | Next


def is_speaker(view: View) -> bool:
    return view.phase == "speak" and view.seat == view.turn


def action_for(view: View, request: Request, words: Words) -> Action:
    """`which_reading` and `unvouched` are questions: ask again with a reading or an appeal."""
    if not isinstance(request, SayWord):
        return request
    after, reading = view.kana or None, request.reading or None
    verdict = words.referee.judge(
        request.text, after=after, server_words=words.rulings, reading=reading
    )
    word = verdict.spelling
    if is_speaker(view) and not reading and verdict.other_readings:
        readings = " ".join((verdict.reading, *verdict.other_readings))
        raise RefusedError("which_reading", word=word, readings=readings)
    is_stuck = lacks_voters(view, verdict) and not word_fault(view, verdict)
    if is_speaker(view) and is_stuck and not request.appeal:
        raise RefusedError(f"unvouched.{verdict.reason}", word=word, reading=verdict.reading)
    return Say(verdict, request.appeal)
