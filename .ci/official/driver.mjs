// Makes an adapter a client of the official suite's scenarios: `driver.mjs ADAPTER... URL`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { scenarios } from "./scenarios.mjs";

const [program, ...args] = process.argv.slice(2, -1);
const url = process.argv.at(-1);
const name = process.env.MCP_CONFORMANCE_SCENARIO ?? "";
const scenario = scenarios(JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}")).get(name);
if (!scenario) {
  console.error(`unknown scenario: ${name}`);
  process.exit(1);
}

/** Returns the address of a browser that is sent a URL, and answers with where that redirects to. */
async function startBrowser() {
  const browser = createServer(async (request, response) => {
    const page = await fetch(await text(request), { redirect: "manual" }).catch(() => undefined);
    const callback = page?.headers.get("location");
    response.writeHead(callback ? 200 : 204).end(callback ?? undefined);
  });
  await once(browser.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (browser.address());
  // The reference client's faults know the browser by this path.
  return `http://127.0.0.1:${port}/browser`;
}

const adapter = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: adapter.stdout })[Symbol.asyncIterator]();
let id = 0;

/** @type {import("./scenarios.mjs").Send} */
async function send(command) {
  adapter.stdin.write(`${JSON.stringify({ id: ++id, client: "official", ...command })}\n`);
  const { value, done } = await replies.next();
  if (done) throw new Error(`the adapter ended during ${command.op}`);
  const { ok, error } = JSON.parse(value);
  if (error) throw new Error(`${command.method ?? command.op} failed: ${error.message}`);
  return ok;
}

/** @param {Error} error */
function fail(error) {
  console.error(error.message);
  process.exitCode = 1;
}

await send({ op: "hello", protocol: 1 });
await send({
  op: "connect",
  revision: process.env.MCP_CONFORMANCE_PROTOCOL_VERSION,
  server: { transport: "http", url },
  roots: null,
  auth: scenario.auth && { browser: await startBrowser(), ...scenario.auth },
  ...scenario.setup,
})
  .then(() => scenario.play(send))
  .catch(fail);
await send({ op: "close" }).catch(fail);
adapter.stdin.end();
