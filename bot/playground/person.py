"""Someone at a Discord client, for a test or the demo page to drive."""

from collections.abc import Mapping, Sequence

from bot.playground import messages
from bot.playground.filling import (
    NotPossibleError,
    Resolver,
    Upload,
    control_named,
    fill_in,
    insist,
    offers,
    pick_control,
    picks_in,
)
from bot.playground.interactions import Interaction, Interactions, Trigger
from bot.playground.model import (
    Channel,
    ChannelKind,
    Guild,
    Json,
    Kind,
    Message,
    User,
    modal_inputs,
)
from bot.playground.world import World

_KEPT_FORMS = 20
_USER_INSTALL = 1


class Person(User):
    """Each action that awaits returns at the bot's first response, or raises NoAnswerError."""

    def __init__(self, world: World, interactions: Interactions, user_id: int, name: str) -> None:
        super().__init__(user_id, name)
        self._world = world
        self._interactions = interactions
        self._forms: dict[str, Json] = {}

    @property
    def dm(self) -> Channel:
        return self._world.dms[self]

    def join(self, guild: Guild, *, manager: bool = False) -> None:
        self.guilds.add(guild)
        if manager:
            guild.managers.add(self)

    def leave(self, guild: Guild) -> None:
        """The bot hears nothing of it, having no members intent."""
        self.guilds.discard(guild)
        guild.managers.discard(self)

    def sees(self, channel: Channel) -> list[Message]:
        """Oldest first, with the person's own ephemeral messages."""
        everything = (*channel.posts.values(), *channel.ephemerals.values())
        return sorted((m for m in everything if m.is_visible_to(self)), key=lambda m: m.id)

    def find(self, channel: Channel, text: str) -> Message | None:
        """The latest message in sight that holds this in its text or on an enabled control."""
        matching = (
            m for m in self.sees(channel)[::-1] if text in m.text or control_named(m.controls, text)
        )
        return next(matching, None)

    def type(self, channel: Channel, text: str, *files: Upload) -> Message:
        self._enter(channel)
        insist((text.strip() or files) and len(text) <= 2000, "a message is 1 to 2000 characters")
        message = Message(self._world.new_id(), channel, self, text.strip())
        message.attachments = [self._world.new_file(*file) for file in files]
        message.pinged = messages.pinged_by(text, messages.PING_USERS)
        self._world.publish(message)
        return message

    async def slash(self, channel: Channel, name: str, /, **options: object) -> Interaction:
        """Give a Person, Channel or Upload for an option of that type."""
        insist(name in self._world.commands, f"the bot has not synced /{name}")
        command = self._world.commands[name]
        is_offered = works_in(command, channel, user_install=self._world.allows_user_install)
        insist(is_offered, f"/{name} is not offered here")
        declared = {option["name"]: option for option in command.get("options", ())}
        insist(options.keys() <= declared.keys(), f"/{name} takes only {[*declared]}")
        resolve = Resolver(self._world, channel.guild)
        given = []
        for key, option in declared.items():
            insist(key in options or not option.get("required"), f"/{name} needs {key}")
            if key in options:
                choices = [choice["value"] for choice in option.get("choices", ())]
                insist(not choices or options[key] in choices, f"{key} is one of {choices}")
                given.append({"name": key, "type": option["type"], "value": resolve(options[key])})
        data = {"id": command["id"], "name": name, "type": 1, "options": given}
        return await self._send(Trigger.COMMAND, channel, data, None, resolve)

    async def press(self, message: Message, button: str | Json) -> Interaction:
        """Name the button by its custom id, label, emoji or part of its label."""
        return await self.use(message, pick_control(message, message.buttons, button)["custom_id"])

    async def select(
        self, message: Message, *values: object, menu: str | Json | None = None
    ) -> Interaction:
        """Pick by value or label. With no `menu`, use the first select that offers them."""
        if menu is None:
            offering = (s for s in message.selects if all(offers(s, value) for value in values))
            menu = next(offering, None)
            insist(menu, f"no select offers {values} on {message}")
        control = pick_control(message, message.selects, menu or "")
        picks = picks_in(control, values, required=True)
        return await self.use(message, control["custom_id"], picks, Kind(control["type"]))

    async def use(
        self,
        message: Message,
        custom_id: str,
        values: Sequence[object] | None = None,
        kind: Kind = Kind.STRING_SELECT,
    ) -> Interaction:
        """Press or pick by custom id, unless Discord or its client would send nothing."""
        is_there = any(control.get("custom_id") == custom_id for control in message.controls)
        insist(is_there and not message.deleted, f"{custom_id} is no longer on {message}")
        is_new = values is None or message.picked.get((self, custom_id)) != list(values)
        insist(is_new, f"{values} is already the choice in {custom_id}")
        interaction = await self.click(message, custom_id, values, kind)
        # A pick that failed is taken back, and a menu that has gone keeps none.
        if values is not None and any(c.get("custom_id") == custom_id for c in message.controls):
            message.picked[self, custom_id] = list(values)
        return interaction

    async def click(
        self,
        message: Message,
        custom_id: str,
        values: Sequence[object] | None = None,
        kind: Kind = Kind.STRING_SELECT,
    ) -> Interaction:
        """Send any custom id, unchecked: a control that has since gone, or an altered one."""
        resolve = Resolver(self._world, message.channel.guild)
        data: Json = {"custom_id": custom_id, "component_type": Kind.BUTTON}
        if values is not None:
            data |= {"component_type": kind, "values": [resolve(value) for value in values]}
        insist(message.only_for in (None, self), "that message is someone else's")
        return await self._send(Trigger.COMPONENT, message.channel, data, message, resolve)

    async def submit(
        self, opened: Interaction, answers: Mapping[str, object] | str | None = None
    ) -> Interaction:
        """Fill in the modal that `opened` got, by custom id or label; the rest keep defaults.

        A bare string goes into the first text input.
        """
        modal = opened.modal
        if modal is None or opened.user is not self:
            raise NotPossibleError(f"no modal was opened for {self.name}: {opened}")
        if isinstance(answers, str):
            texts = [c["custom_id"] for _, c in modal_inputs(modal) if c["type"] == Kind.TEXT_INPUT]
            insist(texts, "the modal has no text input")
            answers = {texts[0]: answers}
        unused = dict(answers or {})
        resolve = Resolver(self._world, opened.channel.guild)
        inputs = modal_inputs(modal)
        parts: list[Json] = []
        for part in modal["components"]:
            filled: Json = {"type": part["type"], "id": part.get("id", len(parts) + 1)}
            if part["type"] != Kind.TEXT_DISPLAY:
                label, control = next(inputs)
                answer = unused.pop(control["custom_id"], unused.pop(label, None))
                entry = fill_in(control, answer, resolve)
                labelled = part["type"] == Kind.LABEL
                filled |= {"component": entry} if labelled else {"components": [entry]}
            parts.append(filled)
        insist(not unused, f"the modal has no input called {[*unused]}")
        data = {"custom_id": modal["custom_id"], "components": parts}
        return await self._send(Trigger.MODAL, opened.channel, data, opened.source, resolve)

    def _enter(self, channel: Channel) -> None:
        insist(channel.is_open_to(self), f"{self.name} cannot see {channel.name}")
        insist(not channel.locked, f"{channel.name} is locked")
        if channel.archived:
            self._world.set_thread(channel, archived=False)

    async def _send(
        self,
        trigger: Trigger,
        channel: Channel,
        data: Json,
        source: Message | None,
        resolver: Resolver,
    ) -> Interaction:
        self._enter(channel)
        if resolver.resolved:
            data["resolved"] = resolver.resolved
        sent = Interaction(self._world, trigger, self, channel, data, source, resolver.uploads)
        await self._interactions.run(sent)
        if sent.modal:
            # A phone shows a form as it was when it first had that id.
            sent.modal = self._forms.setdefault(sent.modal["custom_id"], sent.modal)
            if len(self._forms) > _KEPT_FORMS:
                del self._forms[next(iter(self._forms))]
        return sent


def works_in(command: Json, channel: Channel, *, user_install: bool = False) -> bool:
    installs = command.get("integration_types") or [0, *[_USER_INSTALL] * user_install]
    if channel.kind == ChannelKind.GROUP_DM and _USER_INSTALL not in installs:
        return False
    if contexts := command.get("contexts"):
        return channel.context in contexts
    return bool(channel.guild) or command.get("dm_permission") is not False
