// Puts each client of breaks.tsv through both tools, and compares their verdicts: `compare.mjs [SCENARIO...]`.
import { readFileSync } from "node:fs";
import { listScenarios, runOfficial, runOurs } from "./tools.mjs";

/**
 * @typedef {import("./tools.mjs").Trial & {exception?: string}} Row
 * @typedef {import("./tools.mjs").Outcome} Outcome
 */

const TABLE = ".ci/official/breaks.tsv";
const AT_ONCE = 2;
/** The other labels fail the script. */
const ACCEPTED = ["clean", "unjudged", "caught", "excepted"];

/** @returns {Row[]} */
function readTable() {
  const lines = readFileSync(TABLE, "utf8").split("\n");
  return lines
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => {
      const [scenario, revision, fault, cases, exception] = line.split("\t");
      if (!cases) throw new Error(`${TABLE}: too few columns in: ${line}`);
      return { scenario, revision, fault, cases: cases.split(" "), exception };
    });
}

/** @type {(rows: Row[], scenarios: Map<string, string[]>, chosen: string[]) => string[]} */
function mismatches(rows, scenarios, chosen) {
  /** @param {Row} row */
  const exists = (row) => scenarios.get(row.scenario)?.some((each) => each === row.revision || each === "extension");
  return [
    ...chosen.filter((name) => !scenarios.has(name)).map((name) => `the suite has no ${name}`),
    ...rows.filter((row) => !exists(row)).map((row) => `the suite has no ${row.scenario} on ${row.revision}`),
    ...[...scenarios.keys()]
      .filter((name) => !rows.some((row) => row.scenario === name))
      .map((name) => `${TABLE} has no row for ${name}`),
  ];
}

/**
 * Puts the unbroken client before the rows of each scenario and revision, with all of their cases.
 * @type {(rows: Row[]) => Row[]}
 */
function withUnbroken(rows) {
  return rows.flatMap((row) => {
    const { scenario, revision } = row;
    const group = rows.filter((other) => other.scenario === scenario && other.revision === revision);
    const cases = [...new Set(group.flatMap((other) => other.cases))];
    return row === group[0] ? [{ scenario, revision, cases }, row] : [row];
  });
}

/** @type {(row: Row, official: Outcome, ours: Outcome) => string} */
function label(row, official, ours) {
  if (official.colour === "error" || ours.colour === "error") return "ERROR";
  if (!row.fault) {
    if (ours.colour === "red") return "FALSE-ALARM";
    if (official.colour === "red") return "REJECTED";
    return ours.colour === "green" ? "clean" : "unjudged";
  }
  if (official.colour !== "red") return "NOT-BROKEN";
  if (ours.colour === "red") return row.exception ? "STALE-EXCEPTION" : "caught";
  return row.exception ? "excepted" : "GAP";
}

/** @param {Row} row */
async function compare(row) {
  const official = await runOfficial(row);
  const ours = await runOurs(row);
  const result = label(row, official, ours);
  const client = `${row.scenario} ${row.revision} ${row.fault ?? "(unbroken)"}`;
  console.log(`${result.padEnd(8)} ${client} | official: ${official.detail} | ours: ${ours.detail}`);
  if (!ACCEPTED.includes(result)) console.error(`${official.log}\n${ours.log}`);
  return result;
}

const chosen = process.argv.slice(2);
const table = readTable();
const problems = mismatches(table, await listScenarios(), chosen);
if (problems.length > 0) {
  console.error(problems.join("\n"));
  process.exit(1);
}

const rows = table.filter((row) => chosen.length === 0 || chosen.includes(row.scenario));
const queue = withUnbroken(rows).values();
/** @type {Map<string, number>} */
const counts = new Map();
async function work() {
  for (const row of queue) {
    const result = await compare(row);
    counts.set(result, (counts.get(result) ?? 0) + 1);
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, work));

const totals = [...counts].map(([result, count]) => `${count} ${result}`).join(", ");
console.log(`\nScenarios: ${new Set(rows.map((row) => row.scenario)).size}. Rows: ${rows.length}. Results: ${totals}.`);
if ([...counts.keys()].some((result) => !ACCEPTED.includes(result))) process.exitCode = 1;
