// An mcp-proctor adapter for the MCP TypeScript SDK, version 1.
// It reads one command per line on stdin, calls the SDK, and writes one reply per line on stdout.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";

/**
 * @typedef {{transport: "stdio", command: string, args: string[]} | {transport: "http" | "sse", url: string}} Server
 * @typedef {object} Command The fields of every `op`; each uses a few.
 * @property {number} id
 * @property {string} op
 * @property {string} client
 * @property {Server} server
 * @property {{uri: string, name?: string}[] | null} roots
 * @property {boolean} [listChanged]
 * @property {{answer: string, result: mcp.CreateMessageResult, tools?: boolean}} [sampling]
 * @property {mcp.ElicitResult & {modes: string[], defaults?: boolean}} [elicitation]
 * @property {string} method
 * @property {mcp.CallToolRequestParams & mcp.GetPromptRequestParams & mcp.ReadResourceRequestParams} params
 * @property {number} [timeoutMs]
 * @property {boolean} [progress]
 * @property {number} request
 */

const manifest = new URL("../../package.json", import.meta.resolve("@modelcontextprotocol/sdk/types.js"));
const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
const HELLO = {
  name,
  version,
  revisions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"],
  transports: ["stdio", "http", "sse"],
  features: [
    ...["roots", "roots.change", "roots.break", "sampling", "sampling.tools"],
    ...["elicitation", "elicitation.url", "elicitation.defaults"],
    ...["cancel", "timeout", "timeout.connect", "progress"],
  ],
  parallel: 32,
  rootsInput: "uri",
  notifies: "application",
};

class Unsupported extends Error {}

/** One client, and the application around it. */
class Connection {
  /** @type {Map<number, AbortController>} */
  requests = new Map();
  /** @type {Set<(error: Error) => void>} */
  waiting = new Set();
  rootsBroken = false;
  notifies = false;

  /** @param {Command} command */
  constructor({ server, roots, listChanged, sampling, elicitation }) {
    this.roots = roots;
    this.transport =
      server.transport === "stdio"
        ? new StdioClientTransport({ command: server.command, args: server.args })
        : server.transport === "sse"
          ? new SSEClientTransport(new URL(server.url))
          : new StreamableHTTPClientTransport(new URL(server.url));
    this.client = new Client({ name: "mcp-proctor-adapter", version: "1.0.0" });

    if (roots) {
      this.client.registerCapabilities({ roots: listChanged ? { listChanged } : {} });
      this.client.setRequestHandler(mcp.ListRootsRequestSchema, () => {
        if (this.rootsBroken) throw new Error("the roots callback failed");
        return { roots: (this.roots ?? []).map(({ uri, name }) => ({ uri, name })) };
      });
    }
    if (sampling) {
      this.client.registerCapabilities({ sampling: sampling.tools ? { tools: {} } : {} });
      this.client.setRequestHandler(mcp.CreateMessageRequestSchema, () => {
        if (sampling.answer === "reject") throw new mcp.McpError(-1, "User rejected sampling request");
        if (sampling.answer === "fail") throw new Error("the sampling callback failed");
        return sampling.result;
      });
    }
    if (elicitation) {
      const { modes, defaults, action, content } = elicitation;
      const declared = Object.fromEntries(modes.map((mode) => [mode, {}]));
      if (defaults) declared.form = { applyDefaults: true };
      this.client.registerCapabilities({ elicitation: declared });
      this.client.setRequestHandler(mcp.ElicitRequestSchema, ({ params }) =>
        action === "accept" && params.mode !== "url" ? { action, content: structuredClone(content) } : { action },
      );
    }
  }

  /** @param {Command} command */
  async connect({ timeoutMs, listChanged }) {
    await this.untilClosed(this.client.connect(this.transport, { timeout: timeoutMs }));
    this.notifies = Boolean(listChanged);
  }

  /** @param {Command} command */
  request({ id, method, params, timeoutMs, progress }) {
    const abort = new AbortController();
    this.requests.set(id, abort);
    const options = { signal: abort.signal, timeout: timeoutMs, onprogress: progress ? () => {} : undefined };
    if (method === "tools/list") return this.untilClosed(this.client.listTools(params, options));
    if (method === "tools/call") return this.untilClosed(this.client.callTool(params, undefined, options));
    if (method === "prompts/get") return this.untilClosed(this.client.getPrompt(params, options));
    if (method === "resources/read") return this.untilClosed(this.client.readResource(params, options));
    throw new Unsupported(`no call for ${method}`);
  }

  /** @param {Command} command */
  setRoots({ roots }) {
    this.roots = roots;
    if (this.notifies) return this.untilClosed(this.client.sendRootsListChanged());
  }

  async close() {
    const attached = this.client.transport;
    try {
      if (attached instanceof StreamableHTTPClientTransport) await attached.terminateSession();
    } finally {
      await this.client.close().finally(async () => {
        await setImmediate();
        for (const reject of this.waiting) reject(new Error("the call was still open after the client had closed"));
      });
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
      connections.set(command.client, new Connection(command));
      return connection().connect(command);
    case "request":
      return connection().request(command);
    case "set_roots":
      return connection().setRoots(command);
    case "break_roots":
      connection().rootsBroken = true;
      return;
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
