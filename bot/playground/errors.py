"""Discord's error replies."""

from enum import Enum


class Code(Enum):
    """Each value is the HTTP status and Discord's own code."""

    UNAUTHORIZED = 401, 0
    NOT_FOUND = 404, 0
    UNKNOWN_CHANNEL = 404, 10003
    UNKNOWN_GUILD = 404, 10004
    UNKNOWN_MEMBER = 404, 10007
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_USER = 404, 10013
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    REQUEST_TOO_LARGE = 413, 40005
    ALREADY_ACKNOWLEDGED = 400, 40060
    MISSING_ACCESS = 403, 50001
    NOT_YOUR_MESSAGE = 403, 50005
    EMPTY_MESSAGE = 400, 50006
    CANNOT_MESSAGE_USER = 403, 50007
    MISSING_PERMISSIONS = 403, 50013
    WRONG_CHANNEL_TYPE = 400, 50024
    INVALID_WEBHOOK_TOKEN = 401, 50027
    INVALID_FORM_BODY = 400, 50035
    THREAD_ARCHIVED = 400, 50083
    ENTRY_POINT_OMITTED = 400, 50240
    NO_MUTUAL_GUILDS = 403, 50278
    THREAD_ALREADY_CREATED = 400, 160004
    THREAD_LOCKED = 403, 160005
    UPLOADS_LIMITED = 403, 400001


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def refusal(code: Code, detail: str = "") -> ApiError:
    title = code.name.replace("_", " ").title()
    status, number = code.value
    return ApiError(status, number, f"{title}: {detail}" if detail else title)


class RateLimitError(ApiError):
    """A 429 that tells when to try again."""

    def __init__(self, seconds: float, code: int = 0) -> None:
        super().__init__(429, code, "You are being rate limited.")
        self.seconds = seconds
