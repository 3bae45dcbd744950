"""Tells what a Python file needs, without running any of it. landgrab holds this file as text.

Arguments: a question, and the file's absolute path. The answer is one line of JSON.

- "player": what the name Player is in that file.
- "class" or "script": what it imports when it runs as a class player, or as a program. Paths in
  the answer are relative to the file's folder.
"""

from __future__ import annotations

import ast
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator
from importlib.machinery import PathFinder

WRITING_CALLS = re.compile(r"save\w*|dump|to_csv|write_\w+|touch|\w*FileHandler|basicConfig")
OUTPUT_SUFFIXES = ("", ".log", ".out", ".err", ".tmp", ".lock", ".pid", ".db", ".replays")
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def parse(path: str) -> ast.Module | None:
    try:
        return ast.parse(read(path))
    except (SyntaxError, ValueError, OSError, RecursionError, MemoryError):
        return None


def top_level(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, SCOPES):
            yield from top_level(child)


def binds(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.alias):
        return (node.asname or node.name) == name
    if isinstance(node, ast.Name):
        return node.id == name and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.FunctionDef) and node.name == name


def player_in(path: str) -> dict[str, bool]:
    tree = parse(path)
    if tree is None:
        # It is still the player, so that loading it shows the syntax error.
        found = bool(re.search(rb"^(\xef\xbb\xbf)?class\s+Player\b", read(path), re.MULTILINE))
        return {"is_defined": found, "may_play": found}
    nodes = list(top_level(tree))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef) and node.name == "Player"]
    return {
        "is_defined": bool(classes),
        "may_play": any(binds(node, "Player") for node in nodes)
        or any(c.bases or any(binds(node, "play") for node in top_level(c)) for c in classes),
    }


def strings_in(node: ast.AST) -> set[str]:
    constants = (child.value for child in ast.walk(node) if isinstance(child, ast.Constant))
    return {text for text in constants if isinstance(text, str) and 0 < len(text) < 256}


def name_of(node: ast.AST) -> str:
    """The last name of a variable or an attribute, and empty for any other node."""
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def written_strings(tree: ast.Module) -> set[str]:
    """The strings that reach a call which writes a file, directly or through one variable."""
    written: set[str] = set()
    variables: set[str] = set()
    for call in ast.walk(tree):
        if not isinstance(call, ast.Call):
            continue
        name = name_of(call.func)
        has_writing_mode = any(
            re.fullmatch(r"[wax][bt+]*|r[bt]?\+[bt]?", s) for s in strings_in(call)
        )
        if WRITING_CALLS.fullmatch(name) or (name == "open" and has_writing_mode):
            written |= strings_in(call)
            variables |= {name_of(node) for node in ast.walk(call)} - {""}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            names = {name_of(target) for target in node.targets}
            if names & variables:
                written |= strings_in(node.value)
    return written


class Search:
    """Follows imports through the bot's own folder, in the way that class_host.py sets it up."""

    def __init__(self, entry: str, is_class_player: bool) -> None:
        self.entry = entry if is_class_player else os.path.realpath(entry)
        self.is_class_player = is_class_player
        self.folder, self.above = os.path.dirname(self.entry), ""
        self.roots = [self.folder]
        if is_class_player:
            self.above = os.path.dirname(self.folder)
            if os.path.basename(self.folder) == "players":
                self.roots.insert(0, self.above)
            elif os.path.exists(os.path.join(self.above, "constants.py")):
                self.roots.append(self.above)
        self.seen = {self.entry}
        self.queue = [self.entry]
        self.modules: set[str] = set()
        self.packages: set[str] = set()
        self.watched: set[str] = set()
        self.doubts: set[str] = set()

    def is_own(self, path: str) -> bool:
        """Whether the path lies in the bot's folder, and no link leads elsewhere on the way."""
        name = os.path.relpath(path, self.folder)
        real = os.path.relpath(os.path.realpath(path), os.path.realpath(self.folder))
        return name == real and name.split(os.sep)[0] not in (".", "..")

    def add_module(self, path: str) -> None:
        if path in self.seen:
            return
        self.seen.add(path)
        is_source = path.endswith(".py")
        if is_source:
            self.queue.append(path)
        if path == os.path.join(self.above, "constants.py"):
            self.modules.add(path)
        elif not self.is_own(path):
            self.watched.add(path)
        elif os.path.dirname(path) == self.folder:
            # Another player beside this one is a rival's, and importing it must not reveal it.
            is_rival = self.is_class_player and is_source and all(player_in(path).values())
            (self.watched if is_rival else self.modules).add(path)
        else:
            self.modules.add(path)
            if os.path.basename(path) == "__init__.py":
                self.packages.add(os.path.dirname(path))

    def resolve(self, name: str, folders: list[str]) -> None:
        for part in filter(None, name.split(".")):
            spec = PathFinder.find_spec(part, folders) if folders else None
            if spec is None:
                return
            if spec.origin:
                self.add_module(spec.origin)
                folders = list(spec.submodule_search_locations or [])
            else:  # A namespace package, whose own list would look at sys.path.
                folders = [os.path.join(folder, part) for folder in folders]

    def follow(self, node: ast.AST, folder: str) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                self.resolve(alias.name, self.roots)
        elif isinstance(node, ast.ImportFrom):
            start = os.path.normpath(os.path.join(folder, *[".."] * (node.level - 1)))
            for alias in node.names:
                self.resolve(
                    f"{node.module or ''}.{alias.name}", [start] if node.level else self.roots
                )
        elif isinstance(node, ast.Call) and name_of(node.func) in ("import_module", "__import__"):
            name = node.args[0] if node.args else None
            if isinstance(name, ast.Constant) and isinstance(name.value, str):
                self.resolve(name.value, [folder] if name.value.startswith(".") else self.roots)
            else:
                self.doubts.add("it imports a module whose name it computes")

    def watch_named_files(self, tree: ast.Module, folder: str) -> list[str]:
        """Watches the files that its strings name, and returns the sub-folders that they name."""
        names = {text for text in strings_in(tree) - written_strings(tree) if text.isprintable()}
        paths = {os.path.normpath(os.path.join(folder, name)) for name in names}
        folders = sorted(path for path in paths if os.path.isdir(path) and self.is_own(path))
        for base in {folder, os.getcwd(), *self.roots, *folders}:
            for name in names:
                path = os.path.normpath(os.path.join(base, name))
                if os.path.splitext(path)[1] not in OUTPUT_SUFFIXES and os.path.isfile(path):
                    self.watched.add(path)
        return folders

    def read_module(self, path: str) -> None:
        tree, folder = parse(path), os.path.dirname(path)
        if tree is None:
            return
        named_folders = self.watch_named_files(tree, folder)
        nodes = list(ast.walk(tree))
        changes_path = any(
            isinstance(node, ast.Attribute)
            and node.attr == "path"
            and getattr(node.value, "id", "") == "sys"
            for node in nodes
        )
        if changes_path:
            self.roots += named_folders
            self.doubts.add("it uses sys.path")
        for node in nodes:
            self.follow(node, folder)
        known = {os.path.dirname(file) for file in self.watched | self.modules}
        for name in set(named_folders) - known:
            self.doubts.add(f"it names the folder {os.path.relpath(name, self.folder)!r}")

    def answer(self) -> dict[str, list[str]]:
        while self.queue:
            self.read_module(self.queue.pop())
        in_packages = tuple(package + os.sep for package in self.packages)
        watched = {
            path
            for path in self.watched - self.modules - {self.entry}
            if not path.startswith(in_packages)
        }
        paths = {"modules": self.modules, "packages": self.packages, "watched": watched}
        return {
            **{
                key: sorted(os.path.relpath(path, self.folder) for path in found)
                for key, found in paths.items()
            },
            "doubts": sorted(self.doubts),
            "depends_on": sorted(self.seen | {os.path.dirname(path) for path in self.seen}),
        }


def main() -> None:
    question, path = sys.argv[1:]
    warnings.simplefilter("ignore")
    answer = player_in(path) if question == "player" else Search(path, question == "class").answer()
    print(json.dumps(answer))


if __name__ == "__main__":
    main()
