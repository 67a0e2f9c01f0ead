// The edits that can be made at one node: Stryker's, and three kinds that it lacks.
import { generate } from "@babel/generator";
// The package exports only a whole instrumenter, which takes no further mutators.
import { allMutators } from "./node_modules/@stryker-mutator/instrumenter/dist/src/mutators/index.js";

/**
 * @import { Node, NodePath } from "@babel/core"
 * @typedef {{kind: string, start: number, end: number, replacement: string}} Edit
 */

const NEEDS_PARENTHESES = /^(Arrow|Assignment|Binary|Conditional|Logical|Sequence|Await)/;

/** @param {Node} node */
export function span(node) {
  return { start: Number(node.start), end: Number(node.end) };
}

/**
 * @param {NodePath} path
 * @returns {Generator<Edit>}
 */
export function* editsAt(path) {
  const { node } = path;
  for (const mutator of allMutators) {
    const kind = mutator.name.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();
    for (const changed of mutator.mutate(path)) {
      const { code } = generate(/** @type {any} */ (changed), { comments: false });
      yield { kind, ...span(node), replacement: NEEDS_PARENTHESES.test(changed.type) ? `(${code})` : code };
    }
  }
  if (/^(Expression|Return|Throw|Break|Continue)Statement$/.test(node.type)) {
    yield { kind: "drop-statement", ...span(node), replacement: ";" };
  }
  if (node.type === "NumericLiteral") {
    yield { kind: "number", ...span(node), replacement: String(node.value + 1) };
  }
  if ("arguments" in node) {
    for (const argument of node.arguments) {
      yield { kind: "drop-argument", ...span(argument), replacement: "void 0" };
    }
  }
}
