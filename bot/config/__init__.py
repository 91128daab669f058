"""The host's settings. Each struct is one section of `config.toml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Positive = Annotated[int, Meta(ge=1)]
Natural = Annotated[int, Meta(ge=0)]


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class DiscordConfig(Section, frozen=True):
    token: str = ""
    api_url: str = ""
    gateway_url: str = ""
    shard_count: Positive | None = None
    shard_ids: tuple[Natural, ...] | None = None
    message_content: bool = False
    requests_per_second: Positive = 50
    reuse_pictures: bool = True
    """Whether an edit keeps an unchanged picture by its attachment id."""

    def __repr__(self) -> str:
        return "DiscordConfig(<hidden>)"


class StorageConfig(Section, frozen=True):
    url: str = "chabudai.db"
    purge_after_days: Natural = 30
    backups_kept: Natural = 7
    """Daily backups of SQLite. 0 makes none."""
    backup_folder: str = ""
    """Empty for a folder beside the database."""

    @property
    def is_postgres(self) -> bool:
        return self.url.startswith(("postgresql://", "postgres://"))

    def __repr__(self) -> str:
        return "StorageConfig(<hidden>)"


class PlayConfig(Section, frozen=True):
    language: Literal["auto", "ja", "en"] = "auto"
    """Of public screens, until a server chooses. `auto` follows whoever opens the table."""
    threads: bool = True
    cpu_workers: Natural = 1
    """0 makes CPUs think in the bot's own process, which stalls every table meanwhile."""
    cpu_pace: Annotated[float, Meta(ge=0, le=10)] = 1.0
    """Scales the pauses that CPUs take."""


class LimitsConfig(Section, frozen=True):
    tables_per_server: Positive = 200
    tables_per_user: Positive = 10
    clicks_per_second: Positive = 20
    lobby_minutes: Positive = 30


class WebConfig(Section, frozen=True):
    public_url: str = ""
    """Where players' browsers reach `listen`. Empty for no touch table."""
    listen: str = "127.0.0.1:8643"
    max_connections: Positive = 800
    """Below the 1,024 open files that many systems allow a process."""


class Config(Section, frozen=True):
    discord: DiscordConfig = DiscordConfig()
    storage: StorageConfig = StorageConfig()
    play: PlayConfig = PlayConfig()
    limits: LimitsConfig = LimitsConfig()
    web: WebConfig = WebConfig()
