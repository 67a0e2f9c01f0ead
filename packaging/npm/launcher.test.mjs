// Tests an installed launcher, which MCP_PROCTOR names, by running small shell servers behind `tap`.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";

const launcher = process.env.MCP_PROCTOR ?? assert.fail("MCP_PROCTOR is not set");
const patience = { timeout: 30_000 };

/** @param {string} script */
const tap = (script) => [launcher, "tap", "--", "sh", "-c", script];

test("stdin, stdout and stderr pass through", patience, () => {
  const input = '{"jsonrpc":"2.0","id":"naïve","method":"ping"}\n';
  const { stdout, stderr } = spawnSync(process.execPath, tap("cat; echo logged >&2"), { input, encoding: "utf8" });
  assert.equal(stdout, input);
  assert.match(stderr, /logged/);
});

test("the exit status passes through", patience, () => {
  assert.equal(spawnSync(process.execPath, tap("exit 7")).status, 7);
});

test("an ending by signal passes through", patience, () => {
  assert.equal(spawnSync(process.execPath, tap("kill -TERM $$")).signal, "SIGTERM");
});

for (const signal of /** @type {const} */ (["SIGTERM", "SIGINT", "SIGHUP"])) {
  test(`${signal} reaches the server`, patience, async (context) => {
    const script = `trap 'exit 9' ${signal.slice(3)}; echo ready; for i in $(seq 300); do sleep 0.1; done`;
    const child = spawn(process.execPath, tap(script), { signal: context.signal });
    await once(child.stdout, "data");
    child.kill(signal);
    assert.deepEqual(await once(child, "exit"), [9, null]);
  });
}
