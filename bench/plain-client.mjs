// A Streamable HTTP client without dependencies: it connects, calls add_numbers, lists its root if asked, and leaves.
import { pathToFileURL } from "node:url";

const url = process.argv[2];
/** @type {Record<string, string>} */
const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
let nextId = 1;

/** @param {object} message */
async function post(message) {
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify({ jsonrpc: "2.0", ...message }) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const session = response.headers.get("mcp-session-id");
  if (session) headers["mcp-session-id"] = session;
  return response;
}

/** @param {Response} response */
async function* messages(response) {
  if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream")) {
    yield Object(await response.json());
    return;
  }
  let partial = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    for (const line of lines) if (/^data: *\S/.test(line)) yield JSON.parse(line.slice("data:".length));
  }
}

/**
 * @param {string} method
 * @param {object} params
 */
async function request(method, params) {
  let result;
  for await (const message of messages(await post({ id: nextId++, method, params }))) {
    if (message.method === "roots/list") {
      await post({ id: message.id, result: { roots: [{ uri: pathToFileURL(process.cwd()).href }] } });
    } else if (!message.method) {
      result = message.result;
    }
  }
  if (!result) throw new Error(`${method} had no result`);
  return result;
}

const clientInfo = { name: "plain-client", version: "1.0.0" };
const server = await request("initialize", { protocolVersion: "2025-11-25", capabilities: { roots: {} }, clientInfo });
headers["mcp-protocol-version"] = server.protocolVersion;
await post({ method: "notifications/initialized" });
await request("tools/list", {});
const sum = await request("tools/call", { name: "add_numbers", arguments: { a: 1, b: 2 } });
console.log(JSON.stringify(sum));
if (headers["mcp-session-id"]) await fetch(url, { method: "DELETE", headers });
