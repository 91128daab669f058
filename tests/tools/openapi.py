"""A pytest plugin that checks each request to the stand-in against Discord's API description.

    OPENAPI=openapi.json python -m pytest -p tests.tools.openapi

The file is `specs/openapi.json` of github.com/discord/discord-api-spec. It needs the `bench` extra.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest

from bot.playground.rest import Rest

SPEC = json.loads(Path(os.environ["OPENAPI"]).read_bytes())
# Discord takes an id as a number too, and discord.py sends some so.
SPEC["components"]["schemas"]["SnowflakeType"] = {"type": ["string", "integer"]}


def _shape(path):
    return re.sub(r"\{\w+\}", "{}", path)


@cache
def _validator(route):
    method, path = route.split()
    (operations,) = (each for name, each in SPEC["paths"].items() if _shape(name) == _shape(path))
    body = operations[method.lower()].get("requestBody")
    if body is None:
        return None
    schema = body["content"]["application/json"]["schema"]
    return jsonschema_rs.Draft202012Validator(schema | {"components": SPEC["components"]})


@pytest.fixture(autouse=True)
def valid_requests(monkeypatch):
    """What the stand-in refuses is left to the test, which may have meant it."""
    faults, attempt = [], Rest._attempt

    def checked(rest, route, handler, request, call):
        response = attempt(rest, route, handler, request, call)
        validator = _validator(route) if response.status < 400 else None
        if validator and not validator.is_valid(call.body):
            faults.append(f"{route}: {json.dumps(call.body, ensure_ascii=False)}")
        return response

    monkeypatch.setattr(Rest, "_attempt", checked)
    yield
    assert not faults, faults[0]
