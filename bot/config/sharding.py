"""Which servers this process looks after, by Discord's own sharding rule."""

from dataclasses import dataclass

from bot.config import DiscordConfig

DM_SHARD = 0


@dataclass(frozen=True)
class Sharding:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    @classmethod
    def of(cls, config: DiscordConfig) -> "Sharding":
        count = config.shard_count or 1
        return cls(count, tuple(sorted(set(config.shard_ids or range(count)))))

    @property
    def is_alone(self) -> bool:
        return len(self.ids) == self.count

    def shard_of(self, guild_id: int) -> int:
        """A `guild_id` of 0, for a DM, falls to shard 0 as Discord's own events do."""
        return (guild_id >> 22) % self.count

    def owns(self, guild_id: int) -> bool:
        return self.shard_of(guild_id) in self.ids

    def share_of(self, budget: int) -> int:
        return max(1, budget * len(self.ids) // self.count)
