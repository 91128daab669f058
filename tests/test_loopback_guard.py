import sys

import pytest


@pytest.mark.parametrize(
    ("event", "args"),
    [
        ("socket.getaddrinfo", ("example.invalid", 443)),
        ("socket.connect", (None, ("192.0.2.1", 1))),
    ],
)
def test_the_suite_may_not_leave_loopback(event, args):
    # Only the audit event is raised: no socket exists.
    with pytest.raises(RuntimeError, match="loopback"):
        sys.audit(event, *args)
