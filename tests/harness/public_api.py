"""Lists what a program can use of the packages: every name without a leading underscore."""

import ast
import importlib
import inspect
import textwrap
from pathlib import Path

PACKAGES = ("bot", "cogs", "engine")


def _is_public(name):
    return not name.startswith("_")


def _bound_names(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))


def own_members(cls):
    """The names that our classes among its bases declare, or set on `self`."""
    found = set()
    for base in cls.__mro__:
        if base.__module__.partition(".")[0] in PACKAGES:
            (tree,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
            found |= set(_bound_names(tree.body))
            found |= {
                node.attr
                for node in ast.walk(tree)
                if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
                if getattr(node.value, "id", "") == "self"
            }
    return found


def parameters(value):
    """As in a signature: `name`, `name=` if it has a default, `*name`, `**name`, `*` and `/`."""
    if not (inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))):
        return None
    try:
        signature = inspect.signature(value)
    except ValueError:
        return None
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in signature.parameters.values()
    ]
    text = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    return text.replace("=0", "=")[1:-1]


def _describe(module):
    tree = ast.parse(Path(module.__file__).read_text(encoding="utf-8"))
    for name in filter(_is_public, _bound_names(tree.body)):
        value = getattr(module, name)
        yield name, parameters(value)
        if inspect.isclass(value) and value.__module__ == module.__name__:
            for member in sorted(filter(_is_public, own_members(value))):
                yield f"{name}.{member}", parameters(getattr(value, member, None))


def describe(root):
    """Each module of a checkout, with its names and the parameters of those that are called."""
    found = {}
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        if all(map(_is_public, parts)):
            module = importlib.import_module(".".join(parts))
            assert Path(module.__file__) == path, f"{module} is not from {root}"
            found[module.__name__] = dict(_describe(module))
    return found
