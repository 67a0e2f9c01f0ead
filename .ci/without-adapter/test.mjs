// The modes that need no adapter, against real clients and a real server. `run`, beside this file, sets it up.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/**
 * @typedef {object} Run
 * @property {string} case
 * @property {string} revision
 * @property {string} transport
 * @property {string} verdict
 * @property {{rule: string, verdict: string, message: string}[]} findings
 * @property {{change: string, uri: string}[]} [audit]
 */

const [LEGACY, MODERN] = ["2025-11-25", "2026-07-28"];
const { MCP_PROCTOR: proctor = "mcp-proctor", PYTHON: python = "python3" } = process.env;
const beside = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "without-adapter-")));
after(() => fs.rmSync(scratch, { recursive: true }));
const directory = () => fs.mkdtempSync(join(scratch, "my app "));
const uri = (/** @type {string} */ path) => pathToFileURL(path).href;

/** @type {(file: string) => Run[]} */
const read = (file) => JSON.parse(fs.readFileSync(file, "utf8")).runs;

/** @type {(runs: Run[], id: string) => string[]} */
const verdicts = (runs, id) =>
  runs.filter((run) => run.case === id).map((run) => `${run.revision} ${run.transport} ${run.verdict}`);

/** @type {(runs: Run[]) => Run["findings"]} */
const alarms = (runs) => runs.flatMap((run) => run.findings).filter((finding) => finding.verdict !== "note");

/** @type {(runs: Run[]) => string[]} */
const audit = (runs) => runs.flatMap((run) => run.audit ?? []).map(({ change, uri }) => `${change} ${uri}`);

/** @type {(options: string, client: string[]) => Run[]} */
function launch(options, client) {
  const file = join(directory(), "result.json");
  const words = ["run", "--launch", "--timeout", "20s", "--json", file, ...options.split(" "), "--", ...client];
  // The Inspector starts only where the parent of the working directory has a package.json.
  const { status, stdout, stderr } = spawnSync(proctor, words, { cwd: beside("node_modules"), encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return read(file);
}

/** @type {(condition: () => unknown) => Promise<void>} */
async function until(condition) {
  for (const deadline = Date.now() + 30_000; !(await condition()); await setTimeout(25)) {
    assert.ok(Date.now() < deadline, `it never came true: ${condition}`);
  }
}

/**
 * A host whose roots are whatever `folders` holds at the time.
 * @type {(t: import("node:test").TestContext, revision: string, folders: string[]) => Client}
 */
function host(t, revision, folders) {
  const options = revision === MODERN ? { versionNegotiation: { mode: /** @type {const} */ ("auto") } } : {};
  const client = new Client({ name: "host", version: "1.0.0" }, options);
  client.registerCapabilities({ roots: revision === MODERN ? {} : { listChanged: true } });
  client.setRequestHandler("roots/list", () => ({ roots: folders.map((folder) => ({ uri: uri(folder) })) }));
  t.after(() => client.close());
  return client;
}

/** @type {(client: Client, name: string) => Promise<string>} */
const call = async (client, name) => JSON.stringify((await client.callTool({ name, arguments: {} })).content);

/** @type {(...args: string[]) => StdioClientTransport} */
const stdio = (...args) => new StdioClientTransport({ command: proctor, args, stderr: "ignore" });

/** @type {(t: import("node:test").TestContext, file: string) => Promise<StreamableHTTPClientTransport>} */
async function listen(t, file) {
  const server = spawn(proctor, ["serve", "--transport", "http", "--json", file]);
  t.after(() => server.kill("SIGKILL"));
  for await (const line of createInterface(server.stderr)) {
    const [url] = line.match(/http:\/\/127\.0\.0\.1[^"]*/) ?? [];
    if (url) return new StreamableHTTPClientTransport(new URL(url));
  }
  throw new Error("serve printed no URL");
}

const placeholders = { "{url}": ["http"], "{server}": ["stdio"], "{config}": ["stdio", "http"] };
for (const [placeholder, transports] of Object.entries(placeholders)) {
  const each = (/** @type {string} */ revision, /** @type {string} */ verdict) =>
    transports.map((transport) => `${revision} ${transport} ${verdict}`);

  test(`the TypeScript example lists its workspace through ${placeholder}`, () => {
    const client = ["node", beside("../../examples/client.mjs"), placeholder, "{workspace}"];
    const runs = launch(`--strict --case roots/list-one --revision ${LEGACY} --revision ${MODERN}`, client);
    assert.deepEqual(verdicts(runs, "roots/list-one"), [...each(LEGACY, "pass"), ...each(MODERN, "pass")]);
    assert.match(audit(runs)[0], /my%20app%20%231%20100%25%20na%C3%AFve$/);
  });

  test(`the Python example's -32600 is found through ${placeholder}`, () => {
    const client = [python, beside("../../examples/client.py"), placeholder];
    const runs = launch(`--case roots/unsupported --revision ${LEGACY}`, client);
    assert.deepEqual(verdicts(runs, "roots/unsupported"), each(LEGACY, "warn"));
    for (const { rule, message } of alarms(runs)) assert.match(`${rule} ${message}`, /unsupported-is-32601 .*-32600/);
  });
}

test("the Python example speaks the modern revision", () => {
  const client = [python, beside("../../examples/client.py"), "{config}"];
  const runs = launch(`--strict --case lifecycle/connect --revision ${MODERN}`, client);
  assert.deepEqual(verdicts(runs, "lifecycle/connect"), [`${MODERN} stdio pass`, `${MODERN} http pass`]);
});

for (const [transport, target] of Object.entries({ http: "{url}", stdio: "{server}", sse: "{url}" })) {
  test(`the Inspector is judged over ${transport}`, () => {
    const words = `${target} --method tools/call --tool-name add_numbers --tool-arg a=1 b=2`;
    // Without --cli it would start its web interface.
    const client = ["node", "@modelcontextprotocol/inspector-cli/build/cli.js", "--cli", ...words.split(" ")];
    const [revision, later] = transport === "sse" ? ["2024-11-05", []] : [LEGACY, [MODERN]];
    const revisions = [revision, ...later].map((name) => `--revision ${name}`).join(" ");
    const cases = "--case lifecycle/connect --case roots/unsupported";
    const runs = launch(`--transport ${transport} ${cases} ${revisions}`, client);
    // It leaves without ending its session, which only Streamable HTTP has.
    const [verdict, rules] = transport === "http" ? ["warn", ["http/delete-ends-session"]] : ["pass", []];
    assert.deepEqual([...new Set(alarms(runs).map(({ rule }) => rule))], rules);
    const judged = `${revision} ${transport} ${verdict}`;
    const turnedDown = later.map((name) => `${name} ${transport} not-applicable`);
    assert.deepEqual(verdicts(runs, "lifecycle/connect"), [judged, ...turnedDown]);
    assert.deepEqual(verdicts(runs, "roots/unsupported"), [judged]);
  });
}

for (const revision of [LEGACY, MODERN]) {
  for (const transport of ["stdio", "http"]) {
    test(`serve judges the TypeScript SDK over ${transport} on ${revision}`, async (t) => {
      const [file, folders] = [join(directory(), "result.json"), [directory()]];
      const client = host(t, revision, folders);
      await client.connect(transport === "http" ? await listen(t, file) : stdio("serve", "--json", file));
      await until(async () => !(await call(client, "run_checks")).includes("call run_checks again"));
      assert.match(await call(client, "check_roots_change"), /Ask the user/);
      folders.push(directory());
      if (revision === LEGACY) await client.sendRootsListChanged();
      assert.match(await call(client, "check_roots_change"), /The roots changed/);
      const runs = read(file);
      assert.deepEqual(alarms(runs), []);
      for (const id of ["serve/connection", "roots/list-one", ...(revision === LEGACY ? ["roots/list-changed"] : [])]) {
        assert.deepEqual(verdicts(runs, id), [`${revision} ${transport} pass`], id);
      }
      assert.deepEqual(audit(runs), [`granted ${uri(folders[0])}`, `added ${uri(folders[1])}`]);
    });
  }
}

test("serve leaves a whole report when it is killed in mid-conversation", async (t) => {
  const file = join(directory(), "result.json");
  const [client, transport] = [host(t, LEGACY, [scratch]), stdio("serve", "--json", file)];
  await client.connect(transport);
  await call(client, "show_verdict");
  client.setRequestHandler("roots/list", () => new Promise(() => process.kill(Number(transport.pid), "SIGKILL")));
  await assert.rejects(call(client, "run_checks"));
  assert.deepEqual(verdicts(read(file), "serve/connection"), [`${LEGACY} stdio pass`]);
  assert.deepEqual(alarms(read(file)), []);
});

test("tap stands in front of the filesystem server, and leaves a whole report when it is killed", async (t) => {
  const [file, inside, outside] = [join(directory(), "result.json"), directory(), directory()];
  const server = ["node", beside("node_modules/@modelcontextprotocol/server-filesystem/dist/index.js")];
  const folders = [inside];
  const [client, transport] = [
    host(t, LEGACY, folders),
    stdio("tap", "--timeout", "30s", "--json", file, "--allow-root", inside, "--", ...server),
  ];
  await client.connect(transport);
  await until(async () => (await call(client, "list_allowed_directories")).includes(inside));
  await until(() => fs.existsSync(file) && audit(read(file)).length === 1);
  assert.deepEqual(verdicts(read(file), "tap/connection"), [`${LEGACY} stdio pass`]);

  folders[0] = outside;
  await client.sendRootsListChanged();
  await until(async () => (await call(client, "list_allowed_directories")).includes(outside));
  await until(() => audit(read(file)).length === 3);
  const calling = until(async () => !(await call(client, "list_allowed_directories")));
  await setTimeout(200);
  process.kill(Number(transport.pid), "SIGKILL");
  await assert.rejects(calling, (error) => !(error instanceof assert.AssertionError));
  assert.deepEqual(audit(read(file)), [`granted ${uri(inside)}`, `removed ${uri(inside)}`, `added ${uri(outside)}`]);
  assert.deepEqual(
    alarms(read(file)).map(({ rule }) => rule),
    ["roots/only-permitted-roots"],
  );
});
