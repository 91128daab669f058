"""What `chabudai` does when it is given no command."""

import argparse

from bot.config.file import add_config_argument, load_config


def default_command(argv: list[str]) -> list[str]:
    """`run` if a token is configured, otherwise `demo`, less the flags of the other one."""
    parser = argparse.ArgumentParser(prog="chabudai", add_help=False)
    add_config_argument(parser)
    parser.add_argument("--port")
    parser.add_argument("--no-browser", action="store_true")
    args, rest = parser.parse_known_args(argv)
    if load_config(args.config).discord.token:
        return ["run", *([f"--config={args.config}"] if args.config else []), *rest]
    port = [] if args.port is None else [f"--port={args.port}"]
    return ["demo", *port, *(["--no-browser"] if args.no_browser else []), *rest]
