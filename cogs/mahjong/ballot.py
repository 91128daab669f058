"""A ballot, as voters, onlookers and the claimant see it."""

from bot.refusals import RefusedError
from bot.tables import votes
from bot.tables.presenter import Press, whole_number
from bot.tables.scene import Scene
from bot.ui.markup import escape
from bot.ui.screen import Button, Option, Row, Select
from cogs.mahjong import wording
from engine.mahjong.actions import Vote
from engine.mahjong.ballots import is_backed
from engine.mahjong.model import Claim
from engine.mahjong.view import View, is_open_to_onlookers, voters

VERBS = ("accept", "reject", "refuse")


def vote_of(view: View, press: Press) -> Vote:
    if press.verb == "reject":
        return Vote(tuple(sorted(set(map(whole_number, press.values or (press.argument,))))))
    if press.verb == "accept":
        return Vote()
    if view.ballot is None:
        raise RefusedError("stale")
    return Vote(tuple(range(len(view.ballot.lines))))


def questions(view: View, claim: Claim, scene: Scene) -> list[str]:
    """A mark sets apart the lines that silence does not carry."""
    is_alone = not voters(view.seats, claim.seat)
    return [
        ("▫️ " if is_backed(line, claim, view.deal, is_alone=is_alone) else "🗳️ ")
        + escape(wording.question(line, claim, scene.text))
        + wording.matched(line, claim, scene.text)
        for line in claim.lines
    ]


def rule(view: View, claim: Claim, scene: Scene) -> str:
    text, is_alone = scene.text, not voters(view.seats, claim.seat)
    if is_alone:
        return text("ballot.appeal")
    kinds = {is_backed(line, claim, view.deal, is_alone=False) for line in claim.lines}
    key = "mixed" if len(kinds) > 1 else "backed" if True in kinds else "unbacked"
    is_invited = view.seat is None and is_open_to_onlookers(view.seats, claim)
    return text(f"ballot.{key}") + text("vote.onlookers") * is_invited


def voters_rows(view: View, claim: Claim, scene: Scene) -> tuple[Row, ...]:
    """All who are asked share one prompt, so these work in the channel too."""
    text, prompt_id = scene.text, scene.prompt_id(view.waiting_for[0])

    def control(verb: str, argument: object = "") -> str:
        return scene.control(verb, argument, prompt_id=prompt_id)

    if len(claim.lines) == 1:
        accept = Button(text("button.accept_one"), control("accept"), "success")
        return ((accept, Button(text("button.reject"), control("reject", 0))),)
    options = tuple(
        Option(wording.question(line, claim, text), str(index))
        for index, line in enumerate(claim.lines)
    )
    accept = Button(text("button.accept"), control("accept"), "success")
    return (
        Select(control("reject"), text("menu.reject"), options, 1, len(options)),
        (accept, Button(text("button.refuse"), control("refuse"))),
    )


def claimants_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    text = scene.text
    argue = () if view.argument else (votes.argue_button(scene),)
    if view.asked != "appeal":
        return (argue,) if argue else ()
    count = Button(votes.count_label(scene), scene.control("count_now"), "primary")
    return ((count,), (*argue, Button(text("button.stop_waiting"), scene.control("pass"))))
