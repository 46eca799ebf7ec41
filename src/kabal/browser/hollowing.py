"""Empties the kernels that a device runs only as WebAssembly, to spare it their bytecode."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeGuard

_SOLVER = "kabal/solver/"


def _is_marked(node: ast.stmt, mark: str) -> TypeGuard[ast.FunctionDef]:
    return isinstance(node, ast.FunctionDef) and mark in map(ast.unparse, node.decorator_list)


def _globals_of(tree: ast.Module) -> dict[str, str]:
    """Map the names of a module's functions and imports to the names that they began with."""
    functions = {node.name: node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    return functions | {node.asname or node.name: node.name for node in imports}


def _mentioned(node: ast.stmt, known: dict[str, str]) -> Iterator[str]:
    for part in ast.walk(node):
        match part:
            case ast.Name(name) if name in known:
                yield known[name]
            case ast.Attribute(ast.Name(module), name) if module in known:
                yield name


def _reached_from_python(trees: Iterable[ast.Module]) -> set[str]:
    """Name all that a driver may call directly. Namesakes count too, which is the safe side."""
    waiting: set[str] = set()
    mentions = defaultdict[str, set[str]](set)
    for tree in trees:
        known = _globals_of(tree)
        for node in tree.body:
            if _is_marked(node, "kernel"):
                mentions[node.name].update(_mentioned(node, known))
            elif not _is_marked(node, "entry"):
                waiting.update(_mentioned(node, known))
    reached = set()
    while waiting:
        reached.add(name := waiting.pop())
        waiting |= mentions[name] - reached
    return reached


def hollowed(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Return the sources, with no body in an entry or in a kernel that only entries lead to."""
    trees = {
        path: ast.parse(source)
        for path, source in sources.items()
        if path.startswith(_SOLVER) and path.endswith(".py")
    }
    reached = _reached_from_python(trees.values())
    emptied = {}
    for path, tree in trees.items():
        lines = sources[path].splitlines()
        for node in tree.body:
            if _is_marked(node, "entry") or (
                _is_marked(node, "kernel") and node.name not in reached
            ):
                body = slice(node.body[0].lineno - 1, node.end_lineno)
                # Blank lines keep a traceback's line numbers true.
                lines[body] = [b"    raise NotImplementedError"] + [b""] * len(lines[body][1:])
        emptied[path] = b"\n".join(lines)
    return sources | emptied
