"""What each of Mad Tanen's controls and typed lines means."""

from bot.screens import votes
from bot.screens.presenter import Intent, Overheard, Play, Press, Show
from bot.screens.scene import Scene
from bot.ui.markup import one_line
from bot.ui.screen import Form, TextBox
from bot.ui.text import explain
from cogs.tanen import screens
from engine.game import RefusedError
from engine.kana import first_kana
from engine.tanen import actions
from engine.tanen.requests import Request, SayWord, action_for, is_speaker
from engine.tanen.view import View
from engine.words.referee import Words

_PLAIN_ANSWERS: dict[str, Request] = {
    "pass": actions.Pass(),
    "allow": actions.Allow(),
    "object": actions.Object(),
    "yes": actions.Vote(yes=True),
    "no": actions.Vote(yes=False),
    "withdraw": actions.Abstain(),
    "next_game": actions.Next(),
    "stop": actions.Next(stop=True),
}


def pressed(view: View, scene: Scene, press: Press, words: Words) -> Intent | Form:
    match press.verb:
        case verb if verb in _PLAIN_ANSWERS:
            return Play(_PLAIN_ANSWERS[verb])
        case "keep":
            return Play(actions.Keep("".join(press.values) or press.argument))
        case "say":
            if not is_speaker(view):
                raise RefusedError("not_your_turn")
            text = scene.text
            box = TextBox("word", text("form.label", kana=view.kana), placeholder=text("form.help"))
            return Form(scene.control("word"), text("game.title"), (box,))
        case "word" | "count" | "ask":
            reading, _, spelling = press.argument.partition(":")
            line, appeal = spelling or press.input("word"), votes.appeal_of(press.verb, scene)
            return _say(view, scene, SayWord(line, reading, appeal), words)
        case "argue":
            return votes.argument_form(scene)
        case "argument":
            return Play(actions.Argue(one_line(press.input("argument"))))
    raise RefusedError("unknown_control")


def onlooker_pressed(view: View, press: Press) -> Request | None:
    return _PLAIN_ANSWERS[press.verb] if press.verb in ("yes", "no") else None


def typed(view: View, scene: Scene, line: str, words: Words) -> Intent:
    return _say(view, scene, SayWord(line), words)


def _say(view: View, scene: Scene, request: SayWord, words: Words) -> Intent:
    try:
        action_for(view, request, words)
    except RefusedError as error:
        asked, details = explain(error.refusal, scene.text), error.refusal.details
        word = str(details["word"])
        if "readings" in details:
            return Show(screens.WhichReading(word, tuple(str(details["readings"]).split())), asked)
        return Show(screens.Unvouched(word, str(details["reading"])), f"⚠️ {asked}")
    return Play(request)


def awaited(view: View) -> str:
    return view.kana if is_speaker(view) else ""


def fits(view: View, line: str, words: Words) -> bool:
    verdict = words.referee.judge(line, after=view.kana, server_words=words.rulings)
    return bool(verdict.reading and view.kana) and first_kana(verdict.reading) == view.kana


def overheard(view: View, line: str, words: Words) -> Overheard:
    """A dictionary word is answered even where it breaks a rule. Other lines may be chat."""
    verdict = words.referee.judge(line, server_words=words.rulings)
    is_fit = fits(view, line, words)
    if words.referee.may_be_english(line):
        return "unsure" if is_fit and verdict.decision == "accept" else "chat"
    if verdict.decision == "vote":
        return "unsure" if is_fit else "chat"
    return "move" if verdict.decision == "accept" or (is_fit and verdict.word_class) else "chat"
