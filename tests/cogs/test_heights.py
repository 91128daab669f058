"""Each kind of panel, as a browser draws it at a phone's width."""

import pytest
from msgspec.structs import replace

from bot.tables.match import Change
from bot.tables.purpose import Guided
from bot.ui.text import LANGUAGES
from tests.cogs.mahjong.learner import Learner
from tests.cogs.mahjong.support import LACKING_E, THEMED, Seated
from tests.cogs.records.support import ends
from tests.cogs.tanen.support import say, until_a_person_speaks
from tests.harness.club import control, controls
from tests.harness.monkey import Monkey, game_controls
from tests.harness.phone import club_on_a_phone

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


class MeasuringMonkey(Monkey):
    """Measures the first few panels that have each set of controls, and their hints."""

    def __init__(self, phone, table_id, people):
        super().__init__(phone.club, table_id, people)
        self.phone, self.kinds = phone, {}

    async def measure(self, person):
        panel = self.panel(person)
        verbs = frozenset(c["custom_id"].split(":")[3] for c in game_controls(panel))
        shown = self.kinds.setdefault((verbs, len(panel.embeds)), set())
        if is_new := len(shown) < 6 and panel.text not in shown:
            shown.add(panel.text)
            await self.phone.assert_fits(panel)
        return is_new

    async def press(self, person):
        await super().press(person)
        for each in self.people:
            if await self.measure(each) and controls(self.panel(each), "hint"):
                await self.club.hint(each, self.panel(each))
                await self.measure(each)

    @property
    def verbs(self):
        return {verb for verbs, _ in self.kinds for verb in verbs}


async def make_guided(club, table_id):
    writer = club.bot.services.writer
    await writer.change(table_id, lambda match: Change(replace(match.table, purpose=Guided())))


@pytest.mark.parametrize("guided", [False, True])
@pytest.mark.parametrize(
    ("game", "cpus", "verbs"),
    [("tanen", 4, {"keep", "say", "next_game"}), ("majoris", 2, {"pick", "play", "look"})],
)
async def test_a_game_from_the_deal_to_its_result(tmp_path, language, game, cpus, verbs, guided):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        people = [club.fox, club.owl]
        table_id = await club.table(game, people, cpus=cpus, preset=None)
        if guided:
            await make_guided(club, table_id)
        table = MeasuringMonkey(phone, table_id, people)
        assert (await table.play()).outcome
        assert table.verbs >= verbs
        await phone.assert_fits(club.panel(club.fox))


async def test_a_vote_on_a_word(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        people = club.people[:3]
        table_id = await club.table("tanen", people, cpus=3)
        speaker = await until_a_person_speaks(club, table_id, people)
        await say(club, speaker, "ぬぬぬん")
        await phone.assert_fits(club.panel(speaker))
        await say(club, speaker, (await club.match(table_id)).state.kana + "ぬへもら")
        assert sum(bool(controls(club.panel(person), "yes")) for person in people) == 2
        argue = await club.press(
            speaker, club.panel(speaker), control(club.panel(speaker), "argue")
        )
        await club.submit(speaker, argue, "うちの地元では、みんなふつうに使っている言葉です")
        for person in people:
            await phone.assert_fits(club.panel(person))
        voter = next(person for person in people if person is not speaker)
        await club.press(voter, club.panel(voter), control(club.panel(voter), "yes"))
        for person in people:
            await phone.assert_fits(club.panel(person))


async def test_a_lone_players_way_on(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        table_id = await club.table("tanen", [club.fox], cpus=5)
        await until_a_person_speaks(club, table_id, [club.fox])
        await say(club, club.fox, (await club.match(table_id)).state.kana + "ぬへもら")
        assert controls(club.panel(club.fox), "count")
        await phone.assert_fits(club.panel(club.fox))
        await club.confirm(club.fox, "leave")

        table = await Seated.at(club, {0: THEMED}, humans=1, themes=("甘い", "高い"))
        await table.type(0, THEMED)
        await table.tap(0, "tsumo")
        await table.pick(0, "themed", 1, 3)
        await phone.assert_fits(table.panel(0), ordinary=False)
        await table.tap(0, "ask")
        await phone.assert_fits(table.panel(0))


@pytest.mark.parametrize("guided", [False, True])
async def test_a_mahjong_hand_from_the_deal_to_its_result(tmp_path, language, guided):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        table = await Seated.at(club, {0: LACKING_E + "ぽ"}, "ぱぴぷえ", one_short_word=True)
        if guided:
            await make_guided(club, table.id)

        async def after(step, *, ordinary=True):
            await step
            for seat in (0, 1):
                await phone.assert_fits(table.panel(seat), ordinary=ordinary)

        await after(club.hint(club.fox))
        await after(table.tap(0, "spell"))
        await after(table.spell(0, "りんご"))
        await after(table.tap(0, "missing"))
        await after(table.type(0, THEMED))
        await after(table.tap(0, "spell"))
        await after(table.tap(0, "done"))
        await after(table.tap(0, "riichi"))
        await after(table.tap(0, "back"))
        await after(table.tap(0, "discard", "ぽ"))
        await after(table.tap(1, "call"))
        await after(table.tap(1, "call_tile", "ぽ"))
        await after(table.tap(1, "pass"))
        await after(table.all_tap("pass"))
        for seat in (1, 2, 3):
            await after(table.discard_drawn(seat))
            await table.all_tap("pass")
        await after(table.tap(0, "tsumo"))
        await after(table.pick(0, "themed", 2, 3))
        await after(table.pick(0, "conversation", 0, 1), ordinary=False)
        await after(
            table.fill(0, "connect", "どれも山の中で見かけるものばかりです"), ordinary=False
        )
        await after(table.tap(0, "declare"))
        assert table.offers(1, "reject")
        await after(table.all_tap("accept"))
        assert (await table.match()).outcome


async def test_a_mahjong_turn_with_full_rivers(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        table = await Seated.at(club, {0: THEMED}, one_short_word=True)
        state = await table.state()
        seats = tuple(
            replace(seat, discards="あかさたなはまやらわいきしちにひみりうく")
            for seat in state.seats
        )
        await table.stage(replace(state, seats=seats))
        await table.type(0, "りんご しじみ ひかり")
        await table.tap(0, "discard", "え")
        for seat in (1, 2, 3):
            await table.all_tap("pass")
            await table.discard_drawn(seat)
        await table.all_tap("pass")
        assert table.offers(0, "discard")
        await phone.assert_fits(table.panel(0))


async def test_the_end_of_a_rematch_with_its_picture_tally_and_highlights(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        await ends(club, await club.table("mahjong", [club.fox], preset=None), (48, 52, 50, 50))
        await club.press(club.fox, club.panel(club.fox), control(club.panel(club.fox), "rematch"))
        *_, table_id = club.bot.sessions.running
        panel = await ends(club, table_id, (56, 44, 50, 50), earlier_scores=(0, 1, 1, 1))
        assert {"🔁", "🎉", "🚀"} <= set(panel.text) and panel.attachments
        await phone.assert_fits(panel, ordinary=False)


async def test_the_mahjong_lesson(tmp_path, language):
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        learner = await Learner.begin(club)
        await learner.tap(0, "discard", "い")
        await phone.assert_fits(learner.panel(0))
        await learner.tap(0, "spell")
        await learner.follow(look=lambda: phone.assert_fits(learner.panel(0)))


async def test_the_longest_mahjong_ballot(tmp_path, language):
    words = "ぬへ るて ろほ れと ぞぺ ぷぬ ぴげ"
    async with club_on_a_phone(tmp_path, language) as (club, phone):
        table = await Seated.at(club, {0: words})
        await table.type(0, f"ツモ {words}")
        await table.pick(0, "themed", *range(7))
        await table.pick(0, "conversation", *range(7))
        await table.fill(0, "connect", "どれも方言です。" * 12)
        await phone.assert_fits(table.panel(0), ordinary=False)
        await table.tap(0, "declare")
        await table.fill(0, "argue", "地元では使います。" * 8)
        assert len((await table.state()).ballot.claim.lines) == 16
        for seat in (0, 1):
            await phone.assert_fits(table.panel(seat), ordinary=False)
