// Lists the mutants of the TypeScript SDK's bundles, and puts probes into the files that tell when each is reached.
// catalogue.py describes the job on stdin and the list on stdout.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import babel from "@babel/core";
import { generate } from "@babel/generator";
import { editsAt, span } from "./edits.mjs";

/** @import { Node, NodePath } from "@babel/core" */

const { types } = babel;
const HIT = "_mutantHit";

/** @type {{root: string, files: string[], leftOut: string}} */
const job = JSON.parse(readFileSync(0, "utf8"));
const leftOut = new RegExp(job.leftOut);
let probeCount = 0;

/**
 * The dotted names of the definitions that hold a node, itself included.
 * @param {NodePath} path
 */
function definition(path) {
  const definitions = path.getAncestry().filter((it) => !it.isClassExpression() && !it.isFunctionExpression());
  const names = definitions.map(({ node }) => ("id" in node ? node.id : "key" in node ? node.key : null));
  return names
    .map((name) => (name?.type === "PrivateName" ? name.id : name))
    .flatMap((name) => (name?.type === "Identifier" ? [name.name] : []))
    .reverse()
    .join(".");
}

/**
 * Whether a probe can go at the start of this node.
 * @param {NodePath} path
 */
function takesProbe(path) {
  const { key, parent } = path;
  if (path.isFunction() || path.isBlockStatement()) return true;
  if (path.isStatement()) {
    return (
      path.inList || (parent.type !== "LabeledStatement" && ["consequent", "alternate", "body"].includes(`${key}`))
    );
  }
  if (parent.type === "ConditionalExpression") return key !== "test";
  return parent.type === "LogicalExpression" && key === "right";
}

/**
 * @param {NodePath} path
 * @param {number} probe
 */
function placeProbe(path, probe) {
  const call = types.callExpression(types.identifier(HIT), [types.numericLiteral(probe)]);
  const place = path.isFunction() ? /** @type {NodePath} */ (path.get("body")) : path;
  if (place.isBlockStatement()) place.node.body.unshift(types.expressionStatement(call));
  else if (place.isExpression()) place.replaceWith(types.sequenceExpression([call, place.node]));
  else place.insertBefore(types.expressionStatement(call));
}

/** @param {string} file */
function mutate(file) {
  const location = `${job.root}/${file}`;
  const text = readFileSync(location, "utf8");
  const tree = babel.parseSync(text, { configFile: false, babelrc: false, browserslistConfigFile: false });
  if (!tree) throw new Error(`${file} was not parsed`);
  const regions = [...text.matchAll(/^\/\/#region (.*)/gm)];
  // Babel counts UTF-16 units, and the list counts characters.
  const pairs = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)];
  /** @param {number} offset */
  const characters = (offset) => offset - pairs.filter(({ index }) => index < offset).length;

  /** @type {object[]} */
  const mutants = [];
  /** @type {Map<Node, number>} */
  const probes = new Map();
  babel.traverse(tree, {
    enter(path) {
      if (path.isProgram()) return;
      const source = regions.filter(({ index }) => index < span(path.node).start).at(-1)?.[1] ?? file;
      const isLinkage = path.isImportDeclaration() || path.isExportAllDeclaration() || path.isExportSpecifier();
      if (isLinkage || path.key === "source" || leftOut.test(source)) return path.skip();
      const edits = [...editsAt(path)];
      if (edits.length === 0 || leftOut.test(`${source}::${definition(path)}`)) return;
      const { node } = /** @type {NodePath} */ (path.find(takesProbe));
      if (!probes.has(node)) probes.set(node, probeCount++);
      for (const { start, end, ...edit } of edits) {
        mutants.push({
          file,
          source,
          ...edit,
          start: characters(start),
          end: characters(end),
          probe: probes.get(node),
        });
      }
    },
  });
  if (probes.size === 0) return [];

  babel.traverse(tree, {
    exit(path) {
      const probe = probes.get(path.node);
      probes.delete(path.node);
      if (probe !== undefined) placeProbe(path, probe);
    },
  });
  if (probes.size > 0) throw new Error(`${probes.size} probes found no place in ${file}`);
  const counter = relative(dirname(location), `${job.root}/hits.mjs`);
  const { code } = generate(/** @type {any} */ (tree), { comments: false, compact: false });
  writeFileSync(location, `import { hit as ${HIT} } from ${JSON.stringify(counter)};\n${code}\n`);
  return mutants;
}

process.stdout.write(JSON.stringify(job.files.flatMap(mutate)));
