"""The edits that can be made at one node: mutmut's, and two kinds that it lacks."""

from collections.abc import Iterator
from typing import NamedTuple

import libcst as cst
from mutmut.mutation.mutators import mutation_operators


class Edit(NamedTuple):
    kind: str
    old: cst.CSTNode
    new: cst.CSTNode


def edits_at(node: cst.CSTNode) -> Iterator[Edit]:
    for node_type, kind, operator in mutation_operators:
        if isinstance(node, node_type):
            for changed in operator(node):
                yield Edit(kind.replace(".", "-").replace("_", "-"), node, changed)
    if isinstance(node, cst.Expr | cst.Return | cst.Raise | cst.Break | cst.Continue | cst.Del):
        yield Edit("drop-statement", node, cst.Pass())
    if isinstance(node, cst.If | cst.While):
        test = node.test.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
        yield Edit("negate-condition", node.test, cst.UnaryOperation(cst.Not(), test))
