"""What each of a panel's controls, forms and typed lines means."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.refusals import RefusedError
from bot.tables.presenter import Intent, Play, Press, Show, Words, whole_number
from bot.tables.scene import Scene
from bot.ui.markup import one_line
from bot.ui.screen import Form, TextBox
from cogs.mahjong import wording
from cogs.mahjong.steps import (
    Aim,
    Draft,
    RefusedCall,
    Tip,
    aims,
    last_typed,
    layable,
    show,
    step_of,
)
from engine.game import Refusal
from engine.mahjong import actions
from engine.mahjong.cards import is_listed
from engine.mahjong.checks import MAX_CONNECTION, preview, with_open_words
from engine.mahjong.model import Declaration
from engine.mahjong.rules import MAX_TYPED
from engine.mahjong.tiles import HAND_SIZE
from engine.mahjong.typed import read_words, split_words, tiles_in_reach
from engine.mahjong.view import View
from engine.words.verdict import Verdict

_LONGEST_CALL = 40


def _numbers(values: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted(set(map(whole_number, values))))


@dataclass(frozen=True)
class Controls:
    view: View
    scene: Scene
    words: Words

    def press(self, press: Press) -> Intent | Form:
        argument = press.argument
        match press.verb:
            case "discard":
                return Play(actions.Discard(argument))
            case "pass":
                return Play(actions.Pass(), self._tip())
            case "wanted_only":
                return Play(actions.SetWantedOnly(argument == "1"), self._tip())
            case "accept":
                return Play(actions.Vote())
            case "reject":
                return Play(actions.Vote(_numbers(press.values or (argument,))))
            case "next_hand":
                return Play(actions.Next())
            case "back":
                return Show()
            case "arrange":
                return self._words_form(argument)
            case "words":
                return self._arrange(press.input("words"), argument)
            case "use":
                return self._arrange(argument)
            case "call":
                return self._call(argument) if argument else Play(actions.Reserve("call"))
            case "type_call":
                return self._call_form()
            case "call_word":
                return self._call(press.input("word"))
            case "ron":
                return Play(actions.Reserve("ron"), show(self._first_draft("ron", argument)))
            case "tsumo" | "riichi" | "tenpai":
                draft = self._first_draft(self._aim(press.verb), argument)
                return show(draft) if draft.typed else self._words_form(draft.aim)
            case "themed" | "conversation" | "connect" | "connection" | "declare":
                return self._on_sheet(press)
        raise RefusedError("unknown_control")

    def typed(self, line: str) -> Intent:
        pieces, step = split_words(line), step_of(self.scene)
        if not pieces:
            raise RefusedError("no_words")
        if self.view.hand.standing == "call" and len(pieces) == 1:
            return self._call(line)
        if isinstance(step, Draft):
            return self._arrange(line, step.aim)
        is_declaring = self.view.asked != "turn" and aims(self.view)
        return self._arrange(line, aims(self.view)[0] if is_declaring else "")

    def _read(self, typed: str) -> tuple[Verdict, ...]:
        if len(typed) > MAX_TYPED:
            raise RefusedError("text_too_long", most=MAX_TYPED)
        # More words than tiles can never be a hand, and reading them would hold up other tables.
        line, tiles = " ".join(split_words(typed)[:HAND_SIZE]), tiles_in_reach(self.view)
        return read_words(self.words.referee, line, tiles, self.words.rulings)

    def _typed(self) -> str:
        step = step_of(self.scene)
        return step.typed if isinstance(step, Draft) else last_typed(self.view)[:MAX_TYPED]

    def _tip(self) -> Show:
        """Keeps a hint on show."""
        step = step_of(self.scene)
        is_kept = isinstance(step, Tip) and step.hint.reason not in ("win", "call")
        return show(step) if step and is_kept else Show()

    def _aim(self, name: str) -> Aim:
        for aim in aims(self.view):
            if aim == name:
                return aim
        raise RefusedError("not_now")

    def _arrange(self, typed: str, aim: str = "") -> Play:
        """The words are stored first, so that they outlast a refusal, a deadline or a restart."""
        typed = one_line(typed)
        action = actions.Arrange(layable(self._read(typed)), typed)
        if aim in aims(self.view):
            return Play(action, show(self._draft(self._aim(aim), typed)))
        return Play(action, Show(notice=self.scene.text("hand.too_late")) if aim else self._tip())

    def _first_draft(self, aim: Aim, given: str) -> Draft:
        """The words last arranged or, if only they fit, those registered at riichi."""
        draft, registered = self._draft(aim, given or self._typed()), self.view.hand.registered
        if registered and isinstance(preview(self.view, draft.action), Refusal):
            kept = Draft(aim, " ".join(word.spelling for word in registered.words), registered)
            return draft if isinstance(preview(self.view, kept.action), Refusal) else kept
        return draft

    def _draft(self, aim: Aim, typed: str) -> Draft:
        """Words keep the ticks that they had. A new one is ticked if a theme's list has it."""
        view, step = self.view, step_of(self.scene)
        old = step.declaration if isinstance(step, Draft) else view.hand.registered
        old = old or Declaration(())
        places = {word.reading: index for index, word in enumerate(old.words)}
        words = with_open_words(view, self._read(typed))
        themed, conversation = [], []
        for index, word in enumerate(words):
            was = places.get(word.reading)
            if is_listed(word.reading, view.deal.themes) if was is None else was in old.themed:
                themed.append(index)
            if was in old.conversation:
                conversation.append(index)
        # With one word, the sheet has no control that could take these two back.
        if len(words) < 2:
            return Draft(aim, typed, Declaration(words, tuple(themed)))
        declaration = Declaration(words, tuple(themed), tuple(conversation), old.connection)
        return Draft(aim, typed, declaration)

    def _on_sheet(self, press: Press) -> Intent | Form:
        aim, draft, text = self._aim(press.argument), step_of(self.scene), self.scene.text
        if not isinstance(draft, Draft) or draft.aim != aim:
            draft = self._draft(aim, self._typed())
            if press.verb == "declare":
                # A restart has lost the ticks, and nobody should declare what they have not seen.
                return show(draft, text("sheet.reopened"))
        declaration = draft.declaration
        match press.verb:
            case "declare":
                return Play(draft.action)
            case "connect":
                box = TextBox(
                    "connection",
                    text("form.connection"),
                    declaration.connection,
                    text("form.connection_example"),
                    " ".join(word.spelling for word in declaration.words),
                    required=False,
                    max_length=MAX_CONNECTION,
                )
                return Form(self.scene.control("connection", aim), text("yaku.connection"), (box,))
            case "connection":
                declaration = replace(declaration, connection=one_line(press.input("connection")))
            case "themed":
                declaration = replace(declaration, themed=_numbers(press.values))
            case _:
                declaration = replace(declaration, conversation=_numbers(press.values))
        return show(replace(draft, declaration=declaration))

    def _call(self, typed: str) -> Intent:
        typed = one_line(typed)
        verdicts = self._read(typed)
        refusal = Refusal("one_word_only")
        if len(verdicts) == 1:
            action = actions.Call(verdicts[0])
            checked = preview(self.view, action)
            if not isinstance(checked, Refusal):
                return Play(action)
            refusal = checked
        return show(RefusedCall(typed), f"⚠️ {wording.refusal(refusal, self.scene.text)}")

    def _tiles_reminder(self) -> str:
        """A form covers the panel on a phone, so it repeats the tiles."""
        view, text = self.view, self.scene.text
        layout = view.layout
        reminder = text("form.tiles", tiles=" ".join(view.hand.tiles))
        if view.asked == "typing":
            return reminder + text("form.offered", tile=view.tile)
        if layout.groups and layout.leftover:
            return reminder + text("form.leftover", tiles=" ".join(layout.leftover))
        return reminder

    def _words_form(self, aim: str) -> Form:
        text = self.scene.text
        box = TextBox(
            "words",
            text("form.words"),
            self._typed(),
            text("form.words_example"),
            self._tiles_reminder(),
            required=False,
            max_length=MAX_TYPED,
        )
        # Tied to no prompt, since play goes on while the player types.
        control = self.scene.control("words", aim and self._aim(aim), prompt_id=0)
        return Form(control, wording.theme_names(self.view.deal.themes, text), (box,))

    def _call_form(self) -> Form:
        text, step = self.scene.text, step_of(self.scene)
        box = TextBox(
            "word",
            text("form.call", tile=self.view.tile),
            step.typed if isinstance(step, RefusedCall) else "",
            description=self._tiles_reminder(),
            max_length=_LONGEST_CALL,
        )
        return Form(self.scene.control("call_word"), text("button.call"), (box,))
