"""What a move would do, in words, before the player confirms it.

Seats go by their signs, as long names would push the question off a phone's screen.
"""

from bot.tables.scene import Scene
from cogs.majoris import wording
from engine.majoris.board import MATERIALS, Area
from engine.majoris.facts import Placed, Scrapped
from engine.majoris.model import View
from engine.majoris.preview import Change, Preview


def _areas(areas: tuple[Area, ...], scene: Scene) -> str:
    return scene.text("and").join(wording.area(area, scene) for area in areas)


def _change(change: Change, scene: Scene) -> str:
    before, after = len(change.before), len(change.after)
    if not before or not after:
        kind = "broken" if before else "new"
    else:
        kind = "merged" if before > after else "split" if after > before else "changed"
    return scene.text(
        f"effect.{kind}", before=_areas(change.before, scene), after=_areas(change.after, scene)
    )


def _is_visible(change: Change, scene: Scene) -> bool:
    """In solo play an area can change only in ceasing to be the best, which the total shows."""
    return _areas(change.before, scene) != _areas(change.after, scene)


def _gains(effect: Preview, scene: Scene) -> str:
    signs = ("",) if wording.is_solo(scene) else wording.SEAT_SIGNS
    gains = [
        f"{signs[seat]}\u00a0**{gain:+}**".lstrip().replace("**-", "**−")
        for seat, gain in enumerate(effect.gains)
        if gain
    ]
    return scene.text("effect.gains", gains=scene.text("comma").join(gains)) if gains else ""


def _marker(view: View, effect: Preview, scene: Scene) -> str:
    played = effect.played
    if view.table.phase != "end" or isinstance(played, Scrapped) or played.tile not in MATERIALS:
        return ""
    if not played.marked:
        return scene.text("effect.no_marker")
    if effect.wastes_last_marker:
        return scene.text("effect.wasted_marker")
    return scene.text("effect.marker", left=effect.table.markers_left[played.seat])


def _discard(view: View, effect: Preview, scene: Scene) -> str:
    played = effect.played
    if isinstance(played, Placed) and played.discard:
        heir = wording.SEAT_SIGNS[(played.seat + 1) % len(view.hand_sizes)]
        return scene.text("effect.passed_on", tile=wording.EMOJI[played.discard], name=heir)
    return scene.text("effect.comes_back") if effect.discard_comes_back else ""


def _stranding(effect: Preview, scene: Scene) -> str:
    if not effect.stranded:
        return ""
    key = "effect.may_strand" if effect.may_be_passed_a_tile else "effect.strands"
    line = scene.text(key, tiles=wording.icons(effect.stranded))
    return scene.text(
        "effect.avoidable" if effect.stranding_avoidable else "effect.anyway", line=line
    )


def on_areas(effect: Preview, scene: Scene) -> str:
    changes = [_change(change, scene) for change in effect.changes if _is_visible(change, scene)]
    return wording.lines(*changes or [scene.text("effect.none")], _gains(effect, scene))


def on_hand(view: View, effect: Preview, scene: Scene) -> str:
    marker, discard = _marker(view, effect, scene), _discard(view, effect, scene)
    return wording.lines(marker, discard, _stranding(effect, scene))
