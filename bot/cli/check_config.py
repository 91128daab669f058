"""`chabudai check-config`: print the settings in force, secrets hidden."""

import argparse
import json
import re
from typing import Any

import msgspec

from bot.cli.streams import print_json
from bot.config import Config
from bot.config.file import DEFAULT_PATH, add_config_argument, load_config, token_from_environment
from bot.terminal import say

HIDDEN = "<hidden>"


add_arguments = add_config_argument


def execute(args: argparse.Namespace) -> None:
    config = load_config(args.config)
    sections = _shown(config)
    if args.json:
        print_json(sections)
        return
    file = args.config or DEFAULT_PATH
    remarks = [
        "valid" if file.exists() else "absent",
        *["environment"] * bool(token_from_environment()),
        "unchecked" if config.discord.token else "no_token",
    ]
    for remark in remarks:
        print("#", say(f"check_config.{remark}", file=file))
    for name, section in sections.items():
        print(f"\n[{name}]")
        for key, value in section.items():
            shown = f"{key} = {json.dumps(value, ensure_ascii=False)}"
            print(f"# {key} is not set" if value is None else shown)


def _shown(config: Config) -> dict[str, Any]:
    sections: dict[str, Any] = msgspec.to_builtins(config)
    discord = sections["discord"]
    discord["token"] = HIDDEN if config.discord.token else ""
    addresses = (discord, "api_url"), (discord, "gateway_url"), (sections["storage"], "url")
    for section, key in addresses:
        section[key] = _without_password(section[key])
    return sections


def _without_password(url: str) -> str:
    """Hide too much rather than too little: people leave @, / and & unescaped in passwords."""
    if "://" not in url:
        return url
    url = re.sub(r"(?is)([?&]\w*(?:password|token|secret|key)=).*", rf"\1{HIDDEN}", url)
    return re.sub(r"(?s)(://[^:]*:).*@", rf"\1{HIDDEN}@", url)
