"""What each of a panel's controls, forms and typed lines means."""

import dataclasses

from msgspec.structs import replace

from bot.screens import votes
from bot.screens.presenter import Intent, Play, Press, Show, whole_number
from bot.screens.scene import Scene
from bot.ui.markup import clip, escape, one_line
from bot.ui.screen import Form
from cogs.mahjong import sheet, spelling, table, wording
from cogs.mahjong.steps import (
    CallWord,
    Doubt,
    Draft,
    RefusedCall,
    Spelling,
    Tip,
    aims,
    draft_of,
    first_draft,
    last_typed,
    new_draft,
    show,
    spelling_of,
    step_of,
)
from cogs.mahjong.tile_buttons import TWIN
from engine.game import Refusal, RefusedError
from engine.kana import to_hiragana
from engine.mahjong import actions, lesson
from engine.mahjong.checks import preview
from engine.mahjong.match import ASK_ALL, WANTED_ONLY
from engine.mahjong.requests import Aim, CallWith, Decline, DiscardTile, TypeWords, arranging
from engine.mahjong.rules import MAX_TYPED
from engine.mahjong.tiles import without
from engine.mahjong.view import View
from engine.mahjong.word_list import WordList, layable, split_words
from engine.voting import Appeal
from engine.words.cleaning import clean
from engine.words.referee import Words

# The words that a player may type in place of tapping a button.
_VERBS = {
    name: verb
    for verb, names in {
        "ron": ("ろん", "ron"),
        "tsumo": ("つも", "自摸", "tsumo"),
        "riichi": ("りーち", "立直", "riichi"),
        "pass": ("ぱす", "pass"),
        "call": ("ちょうだい", "ちょーだい", "頂戴", "call"),
    }.items()
    for name in names
}


def _read_command(line: str) -> tuple[str, str]:
    """The verb that a line starts with, if any, and the words after it."""
    first, *rest = split_words(line) or [""]
    return _VERBS.get(to_hiragana(clean(first)[0]).lower(), ""), " ".join(rest)


_LONGEST_IN_A_BUTTON = 30


def _numbers(values: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted(set(map(whole_number, values))))


@dataclasses.dataclass(frozen=True)
class Controls:
    view: View
    scene: Scene
    words: Words

    @property
    def _word_list(self) -> WordList:
        return WordList(self.view, self.words)

    def press(self, press: Press) -> Intent | Form:
        press = dataclasses.replace(press, argument=press.argument.removesuffix(TWIN))
        argument = press.argument
        match press.verb:
            case "discard" if spelling_of(self.view, self.scene):
                # The tap came before the phone had drawn the buttons that spell.
                return spelling.press(self._word_list, self.scene, Press("spell", argument))
            case "discard":
                return self._discard(argument)
            case verb if verb in spelling.VERBS:
                return spelling.press(self._word_list, self.scene, press)
            case "pass":
                return Play(Decline(), self._kept_step())
            case "wanted_only":
                is_on = argument == "1"
                flags = ((WANTED_ONLY, is_on), (ASK_ALL, not is_on))
                return Play(actions.SetWantedOnly(is_on), self._kept_step(), flags)
            case "wait":
                return Play(actions.Reserve("tsumo"))
            case verb if verb in table.VERBS:
                return Play(table.vote_of(self.view, press), self._kept_step())
            case "argue":
                return votes.argument_form(self.scene)
            case "argument":
                return Play(actions.Argue(one_line(press.input("argument"))))
            case "count_now":
                return Play(actions.CountIt())
            case "count" | "ask" if argument.startswith("call:"):
                appeal = votes.appeal_of(press.verb, self.scene)
                return self._call(argument.removeprefix("call:"), appeal)
            case "next_hand":
                return Play(actions.Next())
            case "back":
                return Show()
            case "arrange":
                aim = argument and self._aim(argument)
                return sheet.words_form(self.view, self.scene, self._typed(), aim)
            case "words":
                typed = one_line(press.input("words"))
                return self._arrange(TypeWords(typed, replaces=True), argument)
            case "use":
                return self._arrange(TypeWords(argument, replaces=True))
            case "call":
                return self._call(argument) if argument else Play(actions.Reserve("call"))
            case "call_tile":
                return self._tap_for_call(argument)
            case "type_call":
                return sheet.call_form(self.view, self.scene)
            case "call_word":
                return self._call(press.input("word"))
            case "ron" | "tsumo" | "riichi" | "tenpai":
                return self._open_sheet(press.verb, argument)
            case "themed" | "conversation" | "connect" | "connection" | "declare" | "count" | "ask":
                return self._on_sheet(press)
        raise RefusedError("unknown_control")

    def typed(self, line: str) -> Intent:
        if not split_words(line):
            raise RefusedError("no_words")
        verb, rest = _read_command(line)
        # With more words after it, ろん or パス may be meant as a word itself.
        if verb and (not rest or (verb != "pass" and self._is_moment_for(verb))):
            return self._obey(verb, rest)
        verdicts = self._word_list.read(line)
        if self.view.hand.standing == "call" and len(verdicts) == 1:
            return self._call(line)
        if self._word_list.is_chat(verdicts):
            draft = step_of(self.scene)
            kept = show(draft) if isinstance(draft, Draft) else self._kept_step()
            return Show(kept.step, self.scene.text("hand.chat"), kept.lasting)
        under_way = draft_of(self.view, self.scene)
        implied = aims(self.view) if self.view.asked != "turn" else ()
        aim = under_way.aim if under_way else next(iter(implied), "")
        unlaid = " ".join(verdict.spelling for verdict in verdicts if not layable((verdict,)))
        notice = unlaid and self.scene.text("hand.unlaid", words=escape(clip(unlaid, 60)))
        return self._arrange(TypeWords(line, replaces=False), aim, notice)

    def _discard(self, tile: str) -> Intent:
        if lesson.needs(self.view, tile) and step_of(self.scene) != Doubt(tile):
            return show(Doubt(tile))
        return Play(DiscardTile(tile))

    def _is_moment_for(self, verb: str) -> bool:
        if verb in ("tsumo", "riichi"):
            return self.view.asked == "turn"
        is_declining = verb == "pass" and self.view.asked == "tenpai"
        return is_declining or self.view.asked in ("claim", "typing")

    def _obey(self, verb: str, words: str) -> Intent:
        if not self._is_moment_for(verb):
            raise RefusedError(f"no_{verb}_now")
        if verb == "pass":
            return Play(Decline(), self._kept_step())
        if verb == "call":
            called = self._call(words) if words else Show()
            return called if isinstance(called, Play) else Play(actions.Reserve("call"), called)
        step = step_of(self.scene)
        if isinstance(step, Draft) and step.aim == verb and not words:
            return Play(step.request)
        if words:
            added = self._word_list.with_line(self._word_list.read(words))
            words = " ".join(word.spelling for word in added.words)
        return self._open_sheet(verb, words)

    def _typed(self) -> str:
        step = step_of(self.scene)
        return step.typed if isinstance(step, Draft) else last_typed(self.view)[:MAX_TYPED]

    def _kept_step(self) -> Show:
        """Keeps a hint on show, or the tiles spelling."""
        if step := spelling_of(self.view, self.scene):
            return show(step)
        tip = step_of(self.scene)
        is_kept = isinstance(tip, Tip) and tip.hint.reason not in ("win", "call")
        return show(tip) if tip and is_kept else Show()

    def _aim(self, name: str) -> Aim:
        for aim in aims(self.view):
            if aim == name:
                return aim
        raise RefusedError("not_now")

    def _arrange(self, request: TypeWords, aim: str = "", notice: str = "") -> Play:
        """The words are stored first, so that they outlast a refusal, a deadline or a restart."""
        if aim in aims(self.view):
            action = arranging(self._word_list, request)
            typed = action.typed or " ".join(word.spelling for word in action.words)
            return Play(request, show(self._draft(self._aim(aim), typed), notice))
        kept = self._kept_step()
        step = Spelling(self.view.deal.number) if isinstance(kept.step, Spelling) else kept.step
        notice = self.scene.text("hand.too_late") if aim else notice
        return Play(request, Show(step, notice, kept.lasting))

    def _open_sheet(self, name: str, given: str) -> Intent:
        """A declaration has a clock of its own. With no words yet, it starts by spelling them."""
        aim = "ron" if name == "ron" else self._aim(name)
        earlier = draft_of(self.view, self.scene)
        draft = first_draft(self._word_list, aim, given or self._typed(), earlier)
        then = show(draft if draft.typed else Spelling(self.view.deal.number, draft=draft))
        if aim == "tenpai" or (aim != "ron" and self.view.hand.is_declaring):
            return then
        return Play(actions.Reserve(aim), then)

    def _draft(self, aim: Aim, typed: str) -> Draft:
        return new_draft(self._word_list, aim, typed, draft_of(self.view, self.scene))

    def _on_sheet(self, press: Press) -> Intent | Form:
        aim, draft, text = self._aim(press.argument), step_of(self.scene), self.scene.text
        if not isinstance(draft, Draft) or draft.aim != aim:
            draft = self._draft(aim, self._typed())
            if press.verb in ("declare", "count", "ask"):
                # A restart has lost the ticks, and nobody should declare what they have not seen.
                return show(draft, text("sheet.reopened"))
        declaration = draft.declaration
        match press.verb:
            case "declare" | "count" | "ask":
                return Play(draft.appealed(votes.appeal_of(press.verb, self.scene)).request)
            case "connect":
                return sheet.connection_form(draft, self.scene)
            case "connection":
                declaration = replace(declaration, connection=one_line(press.input("connection")))
            case "themed":
                declaration = replace(declaration, themed=_numbers(press.values))
            case _:
                declaration = replace(declaration, conversation=_numbers(press.values))
        return show(replace(draft, declaration=declaration))

    def _call(self, typed: str, appeal: Appeal = "") -> Play | Show:
        typed, text = one_line(typed), self.scene.text
        verdicts = self._word_list.read(typed)
        if len(verdicts) != 1:
            return show(RefusedCall(typed), f"⚠️ {wording.refusal(Refusal('one_word_only'), text)}")
        word = verdicts[0]
        checked = preview(self.view, actions.Call(word, appeal))
        if not isinstance(checked, Refusal):
            return Play(CallWith(typed, appeal))
        notice = f"⚠️ {wording.refusal(checked, text)}"
        if isinstance(preview(self.view, actions.Call(word, "count")), Refusal):
            return show(RefusedCall(typed), notice)
        unvouched = word.spelling if len(word.spelling) <= _LONGEST_IN_A_BUTTON else word.reading
        return show(RefusedCall(typed, unvouched), notice)

    def _tap_for_call(self, tile: str) -> Show:
        """With no tile, it takes the last one back."""
        step = step_of(self.scene)
        tapped = step.tiles if isinstance(step, CallWord) else ""
        if not tile:
            return show(CallWord(tapped[:-1]))
        is_free = len(tile) == 1 and tile in without(self.view.hand.tiles + self.view.tile, tapped)
        return show(CallWord(tapped + tile * is_free))
