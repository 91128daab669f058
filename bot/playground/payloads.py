"""The model as Discord's JSON."""

import mimetypes
from datetime import UTC, datetime
from urllib.parse import quote

from bot.playground.model import (
    EVERYONE_MAY,
    MANAGERS_MAY,
    Attachment,
    Channel,
    ChannelKind,
    Guild,
    Json,
    Message,
    User,
)

BOT_ID = 900_000_000_000_000_001
OWNER_ID = BOT_ID + 1
_LONG_AGO = "2024-01-01T00:00:00+00:00"


def _timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def _manager_role(of: Guild) -> str:
    return str(of.id + 1)


def user(who: User) -> Json:
    return {
        "id": str(who.id),
        "username": who.name,
        "global_name": None if who.bot else who.name,
        "discriminator": "0",
        "avatar": who.avatar,
        "bot": who.bot,
    }


def member(who: User, of: Guild) -> Json:
    return {
        "user": user(who),
        "roles": [_manager_role(of)] if who in of.managers else [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "deaf": False,
        "mute": False,
    }


def application(bot: User) -> Json:
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(User(OWNER_ID, "owner")),
        "verify_key": "",
        "flags": 0,
    }


def channel(place: Channel) -> Json:
    if place.guild is None:
        people = [place.recipient] if place.recipient else place.members
        kind = ChannelKind.DM if place.recipient else ChannelKind.GROUP_DM
        return {"id": str(place.id), "type": kind, "recipients": [*map(user, people)]}
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    if place.parent is None:
        overwrite = {"id": str(BOT_ID), "type": 1, "allow": "0", "deny": str(place.denied)}
        voice = {"bitrate": 64000, "user_limit": 0} if place.kind == ChannelKind.VOICE else {}
        listed = {"type": place.kind, "position": 0, "permission_overwrites": [overwrite]}
        return common | listed | voice
    return common | {
        "type": max(place.kind, ChannelKind.THREAD),
        "parent_id": str(place.parent.id),
        "owner_id": str(BOT_ID),
        "message_count": len(place.posts),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": place.archive_minutes,
            "archive_timestamp": _LONG_AGO,
        },
    }


def channel_on_gateway(place: Channel) -> Json:
    """One that the bot cannot view comes with no name."""
    is_hidden = place.parent is None and not place.bot_permissions.view_channel
    return channel(place) | ({"name": "___hidden___", "flags": 1 << 17} if is_hidden else {})


def guild(server: Guild, bot: User) -> Json:
    roles = (
        (str(server.id), "@everyone", EVERYONE_MAY),
        (_manager_role(server), "managers", MANAGERS_MAY),
    )
    threads = [thread for place in server.channels for thread in place.threads]
    return {
        "id": str(server.id),
        "name": server.name,
        "owner_id": str(OWNER_ID),
        "preferred_locale": server.locale,
        "features": [],
        "joined_at": _LONG_AGO,
        "member_count": 1,
        "members": [member(bot, server)],
        "roles": [
            {"id": role, "name": name, "permissions": str(allowed), "position": position}
            for position, (role, name, allowed) in enumerate(roles)
        ],
        "channels": [channel_on_gateway(place) for place in server.channels],
        "threads": [channel(thread) for thread in threads if not thread.archived],
    }


def attachment(file: Attachment, origin: str) -> Json:
    url = f"{origin}/attachments/{file.id}/{quote(file.filename, safe='')}"
    return {
        "id": str(file.id),
        "filename": file.filename,
        "size": file.size,
        "url": url,
        "proxy_url": url,
        "description": file.description,
        "content_type": mimetypes.guess_type(file.filename)[0] or "application/octet-stream",
    }


def _embeds_and_files(post: Message, origin: str) -> tuple[list[Json], list[Json]]:
    """A file that an embed shows leaves the list of attachments, as it does on Discord."""
    files = [attachment(file, origin) for file in post.attachments]
    by_reference = {f"attachment://{file['filename']}": file for file in files}
    embeds = [dict(embed) for embed in post.embeds]
    for embed in embeds:
        for slot in ("image", "thumbnail"):
            url = embed.get(slot, {}).get("url", "")
            if file := by_reference.get(url):
                embed[slot] = {"url": file["url"], "description": file["description"]}
                files = [other for other in files if other is not file]
            elif url.startswith("attachment://"):
                del embed[slot]
    return embeds, files


def message(post: Message, origin: str) -> Json:
    embeds, files = _embeds_and_files(post, origin)
    data = {
        "id": str(post.id),
        "channel_id": str(post.channel.id),
        "type": 20 if post.invoked else 0,
        "author": user(post.author),
        "content": post.content,
        "embeds": embeds,
        "attachments": files,
        "components": post.components,
        "flags": post.flags,
        "timestamp": _timestamp(post.created),
        "edited_timestamp": post.edited and _timestamp(post.edited),
        "tts": False,
        "pinned": False,
        "mention_everyone": "everyone" in post.pinged,
        "mentions": [],
        "mention_roles": [],
    }
    if post.channel.guild:
        data["guild_id"] = str(post.channel.guild.id)
    return data


def new_message(post: Message, origin: str) -> Json:
    """Discord gives the nonce back only at creation, never when a message is fetched."""
    return message(post, origin) | ({"nonce": post.nonce} if post.nonce else {})
