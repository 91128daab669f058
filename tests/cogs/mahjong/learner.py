"""A newcomer in the guided game, who knows only what the panel shows."""

import re

from tests.cogs.mahjong.support import Seated


class Learner(Seated):
    @classmethod
    async def begin(cls, club):
        rules = (await club.slash(club.fox, "rules", game="mahjong")).message
        await club.press(club.fox, rules, "guided:mahjong")
        return cls(club, club.panel(club.fox).controls[0]["custom_id"].split(":")[1], [club.fox])

    @property
    def advice(self):
        cards = (card.get("description", "") for card in self.panel(0).embeds)
        return next((card.split("　", 1)[1] for card in cards if card.startswith("**🔰")), "")

    @property
    def is_over(self):
        return bool(self.offers(0, "another"))

    async def obey(self):
        """Use the control that the advice names last, or wait if there is no advice."""
        if not self.advice:
            return await self.club.wait(1.3)
        named, panel = re.findall(r"\*\*(.+?)\*\*", self.advice)[-1].strip("［］"), self.panel(0)
        for found in panel.controls:
            emoji, label = found.get("emoji", {}).get("name", ""), found.get("label")
            if named in (label, f"{emoji} {label}") and not found.get("disabled"):
                return await self.club.click(self.club.fox, panel, found["custom_id"])
            if any(option["label"] == named for option in found.get("options", ())):
                return await self.club.click(self.club.fox, panel, found["custom_id"], [named])
        raise AssertionError(f"nothing on the panel is called {named}: {self.advice}")

    async def follow(self, until=lambda: False, look=None):
        """Obey to the end, or `until` something holds. Returns the advice that was read."""
        read = []
        for _ in range(120):
            if look:
                await look()
            if self.is_over or until():
                return read
            read += filter(None, [self.advice])
            await self.obey()
        raise AssertionError(f"the advice goes round in circles: {read[-6:]}")
