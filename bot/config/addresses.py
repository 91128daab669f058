"""The touch table's two addresses, as a host writes them."""

import ipaddress
import unicodedata
from contextlib import suppress

from yarl import URL

from bot.config.text import MistakeError
from bot.terminal import say

# A link button holds 512 characters, with the secret.
_LONGEST = 400


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def public_url(written: str) -> str:
    """As a browser would write it, with no slash at the end."""
    typed = unicodedata.normalize("NFKC", written).strip()
    with suppress(ValueError):
        url = URL(typed)
        has_extras = url.user or url.password or url.query_string or url.fragment
        is_plain = not has_extras and len(typed.split()) == 1 and len(str(url)) <= _LONGEST
        if url.scheme in ("http", "https") and url.host and url.port and is_plain:
            if url.scheme == "http" and not _is_loopback(url.host):
                raise MistakeError(say("config.plain_http"))
            return str(url.with_query(None).with_fragment(None)).rstrip("/")
    raise MistakeError(say("config.public_url"))


def host_and_port(listen: str) -> tuple[str, int]:
    typed = unicodedata.normalize("NFKC", listen).strip()
    with suppress(ValueError):
        url = URL(f"//{typed}")
        if url.host and url.explicit_port and not set(typed) & set("/@?# "):
            return url.host, url.explicit_port
    raise MistakeError(say("config.listen"))
