// Rewrites the table of findings in a page from the JSON reports of hosts.
// usage: table.mjs PAGE RESULT.json...

import { readFileSync, writeFileSync } from "node:fs";

/**
 * @typedef {{ rule: string, verdict: string }} Finding
 * @typedef {{ findings?: Finding[], kept?: string[] }} Run
 * @typedef {{ client: { name: string, version: string }, runs: Run[] }} Report
 */

const START = "<!-- hosts/run table -->";
const END = "<!-- end of table -->";
const WEIGHTS = ["fail", "warn", "note"];

const [page, ...paths] = process.argv.slice(2);
/** @type {Report[]} */
const reports = paths.map((path) => JSON.parse(readFileSync(path, "utf8")));

/** @param {Report} report */
const findingsOf = (report) => report.runs.flatMap((run) => run.findings ?? []);

/** The heaviest verdict on a rule, as an index into WEIGHTS. @param {Finding[]} findings @param {string} rule */
const weightOf = (findings, rule) =>
  Math.min(...findings.filter((finding) => finding.rule === rule).map((finding) => WEIGHTS.indexOf(finding.verdict)));

/** @param {Report} report @param {string} rule */
function cell(report, rule) {
  const verdict = WEIGHTS[weightOf(findingsOf(report), rule)];
  if (verdict) return verdict === "note" ? verdict : `**${verdict}**`;
  return report.runs.some((run) => run.kept?.includes(rule)) ? "kept" : "";
}

const findings = reports.flatMap(findingsOf);
const rules = [...new Set(findings.map((finding) => finding.rule))].sort();
rules.sort((one, other) => weightOf(findings, one) - weightOf(findings, other));
const rows = [
  ["Rule", ...reports.map(({ client }) => `${client.name} ${client.version}`.trim())],
  ["---", ...reports.map(() => "---")],
  ...rules.map((rule) => [`\`${rule}\``, ...reports.map((report) => cell(report, rule))]),
];

const text = readFileSync(page, "utf8");
if (!text.includes(START) || !text.includes(END)) throw new Error(`${page} lacks ${START} or ${END}`);
const table = rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
writeFileSync(page, `${text.slice(0, text.indexOf(START))}${START}\n${table}\n${text.slice(text.indexOf(END))}`);
