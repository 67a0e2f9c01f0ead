// Runs the official suite or mcp-proctor on the reference client, and reads what it found.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/**
 * @typedef {object} Trial
 * @property {string} scenario
 * @property {string} revision
 * @property {string[]} cases
 * @property {string} [fault] Without one, the client is unbroken.
 *
 * @typedef {object} Outcome
 * @property {"red" | "green" | "unjudged" | "error"} colour Red is a failure or a warning.
 * @property {string} detail The checks or rules that were broken, or why there is no verdict.
 * @property {string} log The command and its output.
 *
 * @typedef {{rule: string, verdict: string}} Finding
 * @typedef {{case: string, verdict: string, findings?: Finding[]}} Run
 */

const SUITE = ".ci/official/node_modules/@modelcontextprotocol/conformance/dist/index.js";
const proctor = process.env.MCP_PROCTOR ?? "target/debug/mcp-proctor";

/** @type {(words: string[], env?: NodeJS.ProcessEnv) => Promise<{status: number, stdout: string, log: string}>} */
async function execute(words, env) {
  const child = spawn(words[0], words.slice(1), { env, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const command = words.map((word) => (word.includes(" ") ? `'${word}'` : word)).join(" ");
  return { status, stdout, log: `$ ${command}\n${stdout}${stderr}` };
}

/** @type {<T>(work: (directory: string) => Promise<T>) => Promise<T>} */
async function inScratch(work) {
  const directory = await mkdtemp(join(tmpdir(), "mcp-proctor-official-"));
  try {
    return await work(directory);
  } finally {
    await rm(directory, { recursive: true });
  }
}

/**
 * The suite listens on every interface, and follows URLs that a client names.
 * @param {string[]} args
 */
const suite = (args) =>
  inScratch((HOME) => execute(["hosts/offline", "node", SUITE, ...args], { ...process.env, HOME }));

/** @param {Trial} trial */
const client = ({ fault }) => [
  "node",
  ".ci/official/driver.mjs",
  proctor,
  "reference-adapter",
  ...(fault ? [fault] : []),
];

/** @param {string[]} names */
const distinct = (names) => [...new Set(names)].join(", ");

/** The suite's client scenarios, each with its revisions or with `extension`. */
export async function listScenarios() {
  const { stdout, log } = await suite(["list", "--client"]);
  const lines = [...stdout.matchAll(/^ +- (\S+) \[(.+)\]$/gm)];
  if (lines.length === 0) throw new Error(`the suite lists no scenarios:\n${log}`);
  return new Map(lines.map(([, name, revisions]) => [name, revisions.split(",")]));
}

/** @type {(trial: Trial) => Promise<Outcome>} */
export async function runOfficial(trial) {
  // Without --force, naming a revision skips the scenarios of extensions.
  const choice = ["--scenario", trial.scenario, "--spec-version", trial.revision, "--force"];
  const { status, stdout, log } = await suite(["client", "--command", client(trial).join(" "), ...choice, "--verbose"]);
  if (!stdout.startsWith("[")) return { colour: "error", detail: "no checks", log };
  if (status === 0) return { colour: "green", detail: "pass", log };
  /** @type {{id: string, status: string}[]} */
  const checks = JSON.parse(stdout);
  const broken = checks.filter((check) => ["FAILURE", "WARNING"].includes(check.status));
  return { colour: "red", detail: distinct(broken.map(({ id }) => id)) || "the client's exit", log };
}

/** @type {(trial: Trial) => Promise<Outcome>} */
export function runOurs(trial) {
  return inScratch(async (directory) => {
    const report = join(directory, "report.json");
    const choice = [...trial.cases.flatMap((name) => ["--case", name]), "--revision", trial.revision];
    const { log } = await execute([proctor, "run", "--launch", ...choice, "--json", report, "--", ...client(trial)]);
    /** @type {Run[]} */
    const runs = JSON.parse(await readFile(report, "utf8").catch(() => "{}")).runs ?? [];
    const detail = distinct(runs.map((run) => `${run.case} ${run.verdict}`)) || "no runs";
    if (runs.length === 0 || runs.some((run) => run.verdict === "error")) return { colour: "error", detail, log };
    const broken = runs.flatMap((run) => run.findings ?? []).filter(({ verdict }) => verdict !== "note");
    if (broken.length > 0) return { colour: "red", detail: distinct(broken.map((f) => `${f.rule} ${f.verdict}`)), log };
    return { colour: runs.every((run) => run.verdict === "pass") ? "green" : "unjudged", detail, log };
  });
}
