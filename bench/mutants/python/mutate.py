"""Lists the mutants of the Python SDK, and puts probes into the files that tell when each is reached.

catalogue.py describes the job on stdin and the list on stdout.
"""

import ast
import itertools
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from edits import Edit, edits_at

HIT = "_mutant_hit"


def defined_name(node: cst.CSTNode) -> str | None:
    match node:
        case cst.FunctionDef(name=name) | cst.ClassDef(name=name) | cst.AnnAssign(target=cst.Name() as name):
            return name.value
        case cst.Assign(targets=[cst.AssignTarget(target=cst.Name() as name)]):
            return name.value
    return None


def is_only_for_tools(node: cst.CSTNode) -> bool:
    """Whether it is there for type checkers or documentation."""
    match node:
        case cst.Annotation() | cst.If(test=cst.Name("TYPE_CHECKING")):
            return True
        case cst.Expr(value=cst.SimpleString() | cst.ConcatenatedString() | cst.Ellipsis()):
            return True
        case cst.Call(func=cst.Name("TypeVar" | "ParamSpec")):
            return True
        case cst.FunctionDef(decorators=[cst.Decorator(decorator=cst.Name("overload")), *_]):
            return True
    return defined_name(node) == "__all__"


class Mutator(cst.CSTVisitor):
    """Lists the mutants of one file. A mutant's probe goes before the innermost statement that holds it."""

    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self, file: str, text: str, left_out: re.Pattern[str], numbers: Iterator[int]) -> None:
        super().__init__()
        self.file, self.text, self.left_out, self.numbers = file, text, left_out, numbers
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self.module = cst.parse_module(text)
        self.holders: list[cst.CSTNode] = []
        self.probe_by_line: dict[int, int] = {}
        self.mutants: list[dict[str, str | int]] = []

    def on_visit(self, node: cst.CSTNode) -> bool:
        self.holders.append(node)
        if is_only_for_tools(node):
            return False
        if defined_name(node):
            definition = ".".join(filter(None, map(defined_name, self.holders)))
            if self.left_out.search(f"{self.file}::{definition}"):
                return False
        for edit in edits_at(node):
            self.add(edit)
        return True

    def on_leave(self, original_node: cst.CSTNode) -> None:
        self.holders.pop()

    def add(self, edit: Edit) -> None:
        statement = next(node for node in reversed(self.holders) if isinstance(node, cst.BaseStatement))
        first = self.get_metadata(PositionProvider, statement).start
        if first.line not in self.probe_by_line:
            self.probe_by_line[first.line] = next(self.numbers)
        place = self.get_metadata(PositionProvider, edit.old)
        start, end = (self.line_starts[point.line - 1] + point.column for point in (place.start, place.end))
        start = end - len(self.text[start:end].lstrip())
        # libcst writes a node as if its statement were not indented.
        replacement = self.module.code_for_node(edit.new).strip().replace("\n", "\n" + " " * first.column)
        where: dict[str, str | int] = {"file": self.file, "source": self.file, "start": start, "end": end}
        self.mutants.append(
            {**where, "kind": edit.kind, "replacement": replacement, "probe": self.probe_by_line[first.line]}
        )


class Prober(ast.NodeTransformer):
    def __init__(self, probe_by_line: dict[int, int]) -> None:
        self.probe_by_line = probe_by_line
        self.unplaced = set(probe_by_line)

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node, ast.stmt) or node.lineno not in self.probe_by_line:
            return node
        self.unplaced.discard(node.lineno)
        return [*ast.parse(f"{HIT}({self.probe_by_line[node.lineno]})").body, node]


def with_probes(file: str, text: str, probe_by_line: dict[int, int]) -> str:
    tree, prober = ast.parse(text), Prober(probe_by_line)
    prober.visit(tree)
    if prober.unplaced:
        sys.exit(f"no probe fits on line {min(prober.unplaced)} of {file}")
    # The docstring and the imports from `__future__` must stay first.
    futures = sum(isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in tree.body)
    tree.body.insert(futures + (ast.get_docstring(tree) is not None), *ast.parse(f"from hits import hit as {HIT}").body)
    return ast.unparse(tree)


def main() -> None:
    job = json.load(sys.stdin)
    left_out, numbers = re.compile(job["leftOut"]), itertools.count()
    mutants = []
    for file in itertools.filterfalse(left_out.search, job["files"]):
        path = Path(job["root"], file)
        mutator = Mutator(file, path.read_text("utf-8"), left_out, numbers)
        MetadataWrapper(mutator.module, unsafe_skip_copy=True).visit(mutator)
        if mutator.mutants:
            path.write_text(with_probes(file, mutator.text, mutator.probe_by_line), "utf-8")
        mutants += mutator.mutants
    json.dump(mutants, sys.stdout)


if __name__ == "__main__":
    main()
