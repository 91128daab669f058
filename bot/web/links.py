"""The button on Discord that opens the touch table."""

from bot.inputs.actions import PlayerActions
from bot.messages.services import Services
from bot.screens.table import touch_button
from bot.tables.model import Table
from bot.ui.markup import joined
from bot.ui.screen import Button, Screen
from bot.web import passes
from bot.wire.call import Call
from engine.game import RefusedError


async def announce_address(services: Services) -> None:
    """Every DM reaches one process, which must be able to link to the others' tables."""
    if not services.sharding.is_alone:
        query = """INSERT INTO page_addresses VALUES ($1, $2)
            ON CONFLICT (shard_id) DO UPDATE SET url = $2"""
        url = services.config.web.public_url
        await services.database.commit([(query, (id_, url)) for id_ in services.sharding.ids])


async def _address_of(services: Services, table: Table) -> str:
    if services.sharding.owns(table.guild_id):
        return services.config.web.public_url
    query = "SELECT url FROM page_addresses WHERE shard_id = $1"
    rows = await services.database.fetch(query, services.sharding.shard_of(table.guild_id))
    return "".join(url for (url,) in rows)


async def answer_with_link(actions: PlayerActions, call: Call, table_id: str) -> None:
    services, text, match = actions.services, call.text, await actions.load(call, table_id)
    table, address = match.table, await _address_of(services, match.table)
    is_seated = table.seat_of(call.user_id) is not None
    if not address or not touch_button(actions.presenter(match), table, text):
        raise RefusedError("no_page")
    if not is_seated and not (table.is_public and call.guild_id):
        raise RefusedError("not_seated")
    if not table.has_started:
        raise RefusedError("not_started")

    async def link(label: str, *, only_watches: bool) -> Button:
        fragment = await passes.new_link(
            services.database,
            *(call.user_id, table, call.language, call.at),
            only_watches=only_watches,
        )
        return Button(text(f"link.{label}"), f"{address}/#{fragment}", "link")

    buttons = [await link("open", only_watches=not is_seated)]
    lines = [text("link.seat" if is_seated else "link.onlooker", minutes=passes.LINK_SECONDS // 60)]
    if is_seated and table.is_public:
        buttons.append(await link("shared", only_watches=True))
        lines.append(text("link.also_shared"))
    await call.aside(Screen(content=joined(*lines), rows=(tuple(buttons),)))
