"""Released module paths and names that the code no longer uses, and what each now means.

Programs written against a release rely on these, so entries are added and never removed. An old
path is the very same module as its new one, so that patching through either works.
"""

import inspect
import pkgutil
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

MOVED = {
    "bot.store.tables": "bot.tables.queries",
    "bot.tables.controls": "bot.inputs.controls",
    "bot.tables.delivery": "bot.live",
    "bot.tables.delivery.feed": "bot.live.channel",
    "bot.tables.delivery.inbox": "bot.live.inbox",
    "bot.tables.delivery.notices": "bot.live.reminders",
    "bot.tables.delivery.panels": "bot.live.panels",
    "bot.tables.delivery.record": "bot.live.pages",
    "bot.tables.delivery.surface": "bot.live.message",
    "bot.tables.desk": "bot.inputs.actions",
    "bot.tables.floor": "bot.live.registry",
    "bot.tables.focus": "bot.tables.panel_state",
    "bot.tables.host": "bot.tables.writer",
    "bot.tables.news": "bot.live.news",
    "bot.tables.opening": "bot.inputs.opening",
    "bot.tables.pacer": "bot.live.scheduler",
    "bot.tables.peers": "bot.live.peers",
    "bot.tables.room": "bot.live.table",
    "bot.tables.thinking": "bot.workers.cpus",
    "bot.tables.typed": "bot.inputs.typed",
    "bot.wire.easel": "bot.workers.pictures",
    "bot.wire.events": "bot._retired",
    "cogs.majoris.cell_menus": "cogs._retired",
    "bot.wire.payloads": "bot.wire.views",
    "bot.wire.turnstile": "bot.wire.redraws",
}

RETIRED = ":"
"""Found under its own name in the package's `_retired.py`."""

# By today's module and class. A value is the name beside it, `module:name`, or RETIRED.
RENAMED: dict[str, dict[str, str]] = {
    "bot.client": {"Chabudai.desk": "actions", "Chabudai.floor": "live"},
    "bot.inputs.actions": {
        "Desk": "PlayerActions",
        "T": "bot.workers.cpus:T",
        "PlayerActions.answer_on_feed": "answer_in_channel",
        "PlayerActions.floor": "live",
    },
    "bot.live.channel": {"Feed": "ChannelMessage", "ChannelMessage.hold": "take_token"},
    "bot.live.message": {
        "Stage": "MessageOwner",
        "Surface": "LiveMessage",
        "unless_refused": "bot.wire.errors:unless_refused",
        "LiveMessage.drawn_elsewhere": RETIRED,
        "LiveMessage.is_poked": "is_stale",
        "LiveMessage.poke": "mark_stale",
        "LiveMessage.poke_at": "mark_stale_at",
        "LiveMessage.stage": "owner",
        "LiveMessage.waiting": RETIRED,
        "MessageOwner.surface_rested": "message_rested",
    },
    "bot.live.news": {"Focused": RETIRED},
    "bot.live.pages": {"RunningRecord": "MovePages"},
    "bot.live.panel": {"Panel.focus": "state", "Panel.is_current": RETIRED},
    "bot.live.panels": {"ChannelPanel": "bot.live.panel:ChannelPanel"},
    "bot.live.registry": {
        "Floor": "LiveTables",
        "LiveTables.answering": RETIRED,
        "LiveTables.rooms": "tables",
        "LiveTables.share_focus": RETIRED,
    },
    "bot.live.reminders": {"Notices": RETIRED},
    "bot.live.scheduler": {"Pacer": "Scheduler"},
    "bot.live.table": {
        "Room": "LiveTable",
        "LiveTable.feed": "channel",
        "LiveTable.poke_panels": "mark_panels_stale",
        "LiveTable.surface_rested": "message_rested",
    },
    "bot.services": {
        "Services.focuses": "panel_states",
        "Services.host": "writer",
        "Services.thinkers": "cpus",
        "Services.turnstile": "redraws",
    },
    "bot.serving": {
        "PERMISSIONS": "bot.hosting.permissions:PERMISSIONS",
        "TOKEN_STEPS": RETIRED,
    },
    "bot.store.people": {"save_preferences": RETIRED},
    "bot.tables.lobby": {"set_preset": RETIRED},
    "bot.tables.play": {"restart_clocks": RETIRED},
    "bot.store.sqlite": {"check_file": "bot.store.sqlite_file:check_file"},
    "bot.tables.panel_state": {
        "Focus": RETIRED,
        "Focuses": "PanelStates",
        "PanelState.typed_at": RETIRED,
    },
    "bot.tables.screens": {
        "tell": "bot.tables.recap:tell",
        "is_rated": "bot.tables.standings:is_rated",
    },
    "bot.tables.writer": {
        "Host": "TableWriter",
        "Recorder": "FinishHook",
        "TableWriter.recorders": "on_finish",
    },
    "bot.wire.api": {
        "Grip": "EditToken",
        "Api.easel": "pictures",
        "Api.edit_original": RETIRED,
        "EditToken.holds": "is_valid",
    },
    "bot.wire.redraws": {"Turnstile": "RedrawQueue"},
    "bot.wire.views": {"Json": RETIRED, "form_payload": RETIRED, "message_payload": RETIRED},
    "bot.workers.cpus": {"Thinkers": "CpuPool", "ThinkingError": "CpuError"},
    "bot.workers.pictures": {"Easel": "PictureRenderer", "log": RETIRED},
    "cogs.mahjong.wording": {"numbered": RETIRED},
    "cogs.majoris.turn": {"HINTS_STEP": RETIRED},
    "cogs.tanen.screens": {"READINGS_STEP": RETIRED},
}

# Old keywords and today's. One that maps to nothing is ignored.
_DESK, _FOCUS, _STAGE = {"desk": "actions"}, {"focus": "state"}, {"stage": "owner"}
KEYWORDS: dict[str, dict[str, dict[str, str]]] = {
    "bot.daily.puzzles": {"Puzzles.__init__": {"thinkers": "cpus"}},
    "bot.inputs.actions": {"PlayerActions.__init__": {"floor": "live"}},
    "bot.inputs.controls": {"Controls.__init__": _DESK},
    "bot.inputs.opening": {"Opener.__init__": _DESK},
    "bot.inputs.typed": {"Typed.__init__": _DESK, "seated_matches": _DESK, "table_label": _DESK},
    "bot.live.channel": {
        "ChannelMessage.__init__": _STAGE,
        "ChannelMessage.take_token": {"grip": "token"},
    },
    "bot.live.message": {
        "LiveMessage.__init__": _STAGE,
        "LiveMessage.edit_through": {"grip": "token"},
    },
    "bot.live.panel": {"Panel.__init__": _STAGE},
    "bot.live.panels": {"DmPanel.__init__": _STAGE},
    "bot.live.peers": {"Peers.__init__": {"floor": "live"}},
    "bot.records.erasure": {"forget": {"host": "writer"}, "purge": {"host": "writer"}},
    "bot.services": {
        "Services.__init__": {
            "focuses": "panel_states",
            "host": "writer",
            "thinkers": "cpus",
            "turnstile": "redraws",
        }
    },
    "bot.tables.panel_state": {"PanelStates.put": _FOCUS},
    "bot.tables.screens": {"panel_screen": _FOCUS, "private_scene": _FOCUS},
    "bot.wire.api": {"Api.__init__": {"easel": "pictures"}},
    "bot.workers.pictures": {"PictureRenderer.__init__": {"may_use_process": ""}},
}

# A parameter that once took another type: that type, and the retired function that converts it.
CONVERTED: dict[str, dict[str, dict[str, tuple[type, str]]]] = {
    "bot.tables.scene": {"Scene.__init__": {"step": (str, "cogs._retired:typed_step")}},
    "bot.wire.api": {
        "Api.answer": {
            "kind": (int, "bot._retired:answer_kind"),
            "data": (dict, "bot._retired:answer_data"),
        }
    },
}


class _OldAttribute:
    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" not in self._target:
            return getattr(owner if instance is None else instance, self._target)
        retired = pkgutil.resolve_name(self._target)
        return retired.__get__(instance, owner) if hasattr(retired, "__get__") else retired


class _OtherName(_OldAttribute):
    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self._target, value)

    def __delete__(self, instance: object) -> None:
        delattr(instance, self._target)


def _with_old_keywords(function: Any, keywords: dict[str, str]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        for old in named.keys() & keywords:
            value = named.pop(old)
            if keywords[old]:
                named[keywords[old]] = value
        return function(*args, **named)

    signature, kind = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
    old = [inspect.Parameter(name, kind, default=None) for name in keywords]
    vars(call)["__signature__"] = signature.replace(
        parameters=[*signature.parameters.values(), *old]
    )
    return call


def _with_old_types(function: Any, types: dict[str, tuple[type, str]]) -> Callable[..., Any]:
    names = list(inspect.signature(function).parameters)

    @wraps(function)
    def call(*args: Any, **named: Any) -> Any:
        given = dict(zip(names, args, strict=False), **named)
        for name, (old_type, converter) in types.items():
            if isinstance(given.get(name), old_type) and given[name]:
                given[name] = pkgutil.resolve_name(converter)(given[name], given)
        return function(**given)

    return call


def _add_old_names(module: ModuleType) -> None:
    def holder_of(path: str) -> tuple[Any, str]:
        class_name, _, name = path.rpartition(".")
        return getattr(module, class_name) if class_name else module, name

    for path, keywords in KEYWORDS.get(module.__name__, {}).items():
        setattr(*holder_of(path), _with_old_keywords(getattr(*holder_of(path)), keywords))
    for path, types in CONVERTED.get(module.__name__, {}).items():
        setattr(*holder_of(path), _with_old_types(getattr(*holder_of(path)), types))
    elsewhere = {}
    for path, target in RENAMED.get(module.__name__, {}).items():
        holder, name = holder_of(path)
        if target == RETIRED:
            target = f"{module.__name__.partition('.')[0]}._retired:{name}"
        if holder is not module:
            setattr(holder, name, (_OldAttribute if ":" in target else _OtherName)(target))
        elif ":" in target:
            elsewhere[name] = target
        else:
            setattr(module, name, getattr(module, target))

    def find_elsewhere(name: str) -> Any:
        if name not in elsewhere:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return pkgutil.resolve_name(elsewhere[name])

    vars(module)["__getattr__"] = find_elsewhere


class _MovedLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MOVED[self.name])


class _RenamedLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


class OldNameFinder:
    """For `sys.meta_path`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _MovedLoader(name, __file__))
        if name not in RENAMED and name not in KEYWORDS and name not in CONVERTED:
            return None
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _RenamedLoader(name, spec.origin)
        return spec
