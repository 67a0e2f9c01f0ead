// An mcp-proctor adapter for the AI SDK's MCP client.
// It reads one command per line on stdin, calls the SDK, and writes one reply per line on stdout.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import * as mcp from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport } from "@ai-sdk/mcp/mcp-stdio";

/**
 * @typedef {{transport: "stdio", command: string, args: string[]} | {transport: "http" | "sse", url: string}} Server
 * @typedef {object} Command The fields of every `op`; each uses a few.
 * @property {number} id
 * @property {string} op
 * @property {string} client
 * @property {Server} server
 * @property {mcp.ElicitResult} [elicitation]
 * @property {string} method
 * @property {{name: string, arguments?: Record<string, unknown>, uri: string, cursor?: string}} params
 * @property {number} [timeoutMs]
 * @property {number} request
 */

const manifest = new URL(import.meta.resolve("@ai-sdk/mcp/package.json"));
const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
const HELLO = {
  name,
  version,
  revisions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"],
  transports: ["stdio", "http", "sse"],
  features: ["elicitation", "cancel", "timeout", "timeout.connect", "versions.auto"],
  parallel: 32,
};

class Unsupported extends Error {}

/** One client, and the application around it. */
class Connection {
  /** @type {Map<number, AbortController>} */
  requests = new Map();
  /** @type {Set<(error: Error) => void>} */
  waiting = new Set();
  /** @type {mcp.MCPClient | undefined} */
  client;
  /** @type {Promise<unknown> | undefined} */
  connecting;
  connectAbort = new AbortController();

  /** @param {Command} command */
  connect({ server, elicitation, timeoutMs }) {
    const created = mcp.createMCPClient({
      transport:
        server.transport === "stdio"
          ? new Experimental_StdioMCPTransport({ command: server.command, args: server.args })
          : { type: server.transport, url: server.url },
      capabilities: elicitation ? { elicitation: {} } : {},
      initializationOptions: { signal: this.connectAbort.signal, timeout: timeoutMs },
    });
    this.connecting = created.then((client) => {
      this.client = client;
      if (!elicitation) return;
      const { action, content } = elicitation;
      client.onElicitationRequest(mcp.ElicitationRequestSchema, () =>
        action === "accept" ? { action, content } : { action },
      );
    });
    return this.untilClosed(this.connecting);
  }

  /** @param {Command} command */
  request({ id, method, params, timeoutMs }) {
    const { client } = this;
    if (!client) return Promise.reject(new Error("the client is not connected"));
    const abort = new AbortController();
    this.requests.set(id, abort);
    const options = { signal: abort.signal, timeout: timeoutMs };
    if (method === "tools/list") return this.untilClosed(client.listTools({ params, options }));
    if (method === "tools/call") return this.untilClosed(client.callTool({ ...params, options }));
    if (method === "prompts/get") return this.untilClosed(client.getPrompt({ ...params, options }));
    if (method === "resources/read") return this.untilClosed(client.readResource({ ...params, options }));
    throw new Unsupported(`no call for ${method}`);
  }

  async close() {
    // There is no client to close until the handshake is over, so an open one is aborted.
    if (!this.client) this.connectAbort.abort();
    await Promise.allSettled([this.connecting]);
    try {
      await this.client?.close();
    } finally {
      await setImmediate();
      for (const reject of this.waiting) reject(new Error("the call was still open after the client had closed"));
    }
  }

  /**
   * Every command is owed a reply, even if the SDK never settles its call.
   * @param {Promise<unknown>} call
   */
  untilClosed(call) {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      call.then(resolve, reject);
    });
  }
}

/** @type {Map<string, Connection>} */
const connections = new Map();

/**
 * Starts a command. What this throws is the adapter's error; what its promise rejects with is the SDK's.
 * @param {Command} command
 */
function start(command) {
  const connection = () => {
    const found = connections.get(command.client);
    if (!found) throw new Error(`no client named ${command.client}`);
    return found;
  };
  switch (command.op) {
    case "hello":
      return HELLO;
    case "connect":
      connections.set(command.client, new Connection());
      return connection().connect(command);
    case "request":
      return connection().request(command);
    case "cancel":
      return connection().requests.get(command.request)?.abort();
    case "close":
      return connection()
        .close()
        .finally(() => connections.delete(command.client));
    default:
      throw new Unsupported(`unknown op ${command.op}`);
  }
}

/** @param {Command} command */
async function answer(command) {
  let kind = "adapter";
  let reply;
  try {
    const call = start(command);
    kind = "client";
    reply = { ok: (await call) ?? {} };
  } catch (error) {
    if (error instanceof Unsupported) kind = "unsupported";
    reply = { error: { kind, message: String(error), code: Object(error).code } };
  }
  process.stdout.write(`${JSON.stringify({ id: command.id, ...reply })}\n`);
}

// node:readline would also end a line at U+2028, which a JSON string may hold.
let partial = "";
for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = (partial + chunk).split("\n");
  partial = lines.pop() ?? "";
  for (const line of lines) void answer(JSON.parse(line));
}
process.stdout.write("", () => process.exit());
