"""Failures that are explained to the host in one message, with no traceback."""


class ExplainedError(Exception):
    """Something outside the program is wrong, and the message says what to do."""

    exit_status = 1


class BadInputError(ExplainedError):
    """An argument, file or setting is wrong."""

    exit_status = 2
