"""An address as a hosted database gives it, which is written for libpq and not for asyncpg."""

from urllib.parse import unquote

# libpq acts on these itself. asyncpg would pass them to the server, which knows none of them.
_FOR_LIBPQ = frozenset(
    {
        "channel_binding",
        "connect_timeout",
        "fallback_application_name",
        "gssencmode",
        "keepalives",
        "keepalives_count",
        "keepalives_idle",
        "keepalives_interval",
        "load_balance_hosts",
        "sslcompression",
        "sslsni",
    }
)


def for_asyncpg(url: str) -> str:
    """The rest is left as it was written, as parsing would change how it is escaped."""
    place, _, query = url.partition("?")
    kept = [each for each in query.split("&") if unquote(each.split("=")[0]) not in _FOR_LIBPQ]
    return f"{place}?{'&'.join(kept)}".removesuffix("?")
