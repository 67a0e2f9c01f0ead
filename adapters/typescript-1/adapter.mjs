// An mcp-proctor adapter for the MCP TypeScript SDK, version 1.
import { readFileSync } from "node:fs";
import { ClientCredentialsProvider, PrivateKeyJwtProvider } from "@modelcontextprotocol/sdk/client/auth-extensions.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTaskStore } from "@modelcontextprotocol/sdk/experimental/tasks/stores/in-memory.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";
import { Connection, Unsupported, markingFetch, serve } from "../typescript-2/commands.mjs";
import { Provider, codeOf } from "../typescript-2/oauth.mjs";

/**
 * @import { RequestOptions, RequestTaskStore } from "@modelcontextprotocol/sdk/shared/protocol.js"
 * @import { Option, Request, Setup } from "../typescript-2/commands.mjs"
 * @import { Auth } from "../typescript-2/oauth.mjs"
 */

/** @type {Record<string, Option<SdkConnection>>} */
const OPTIONS = {
  maxTotalMs: { request: (maxTotalTimeout) => ({ resetTimeoutOnProgress: true, maxTotalTimeout }) },
  ownHttp: { transport: () => ({ fetch: markingFetch }) },
  serverDetails: {
    use: (_, { client }) => ({
      server: client.getServerVersion(),
      capabilities: client.getServerCapabilities(),
      instructions: client.getInstructions(),
    }),
  },
  strictCapabilities: { client: (enforceStrictCapabilities) => ({ enforceStrictCapabilities }) },
};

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
    ...["headers", "notifications", "tasks", "tasks.receiver"],
    ...["errors", "callbacks", "environment"],
    ...["auth", "auth.client", "auth.metadataUrl", "auth.clientCredentials", "auth.privateKey"],
  ],
  options: Object.keys(OPTIONS),
  parallel: 32,
  rootsInput: "uri",
  notifies: "application",
};

/** @type {Record<string, (client: Client, params: any, options: RequestOptions) => Promise<unknown>>} */
const CALLS = {
  "tools/list": (client, params, options) => client.listTools(params, options),
  "tools/call": (client, params, options) => client.callTool(params, undefined, options),
  "prompts/list": (client, params, options) => client.listPrompts(params, options),
  "prompts/get": (client, params, options) => client.getPrompt(params, options),
  "resources/list": (client, params, options) => client.listResources(params, options),
  "resources/templates/list": (client, params, options) => client.listResourceTemplates(params, options),
  "resources/read": (client, params, options) => client.readResource(params, options),
  "resources/subscribe": (client, params, options) => client.subscribeResource(params, options),
  "resources/unsubscribe": (client, params, options) => client.unsubscribeResource(params, options),
  "completion/complete": (client, params, options) => client.complete(params, options),
  "logging/setLevel": (client, params, options) => client.setLoggingLevel(params.level, options),
  "tasks/list": (client, params, options) => client.experimental.tasks.listTasks(params?.cursor, options),
  ping: (client, _, options) => client.ping(options),
};

const NOTIFICATIONS = [
  mcp.LoggingMessageNotificationSchema,
  mcp.ResourceUpdatedNotificationSchema,
  mcp.ResourceListChangedNotificationSchema,
  mcp.ToolListChangedNotificationSchema,
  mcp.PromptListChangedNotificationSchema,
];

/** @param {Auth} auth */
function newProvider(auth) {
  const { grant, client } = auth;
  if (!grant || !client) return new Provider(auth);
  const { id: clientId, secret: clientSecret = "", issuer: expectedIssuer, privateKey, algorithm = "" } = client;
  if (privateKey) return new PrivateKeyJwtProvider({ clientId, privateKey, algorithm, expectedIssuer });
  return new ClientCredentialsProvider({ clientId, clientSecret, expectedIssuer });
}

class SdkConnection extends Connection {
  /** @type {StdioClientTransport | SSEClientTransport | StreamableHTTPClientTransport | undefined} */
  transport;
  /** @type {(() => Promise<void>)[]} Each finishes a task that the server has asked for. */
  working = [];
  notifies = false;

  /** @param {Setup} setup */
  constructor(setup) {
    super(setup, OPTIONS);
    const { auth, roots, listChanged, sampling, elicitation, notifications, tasks } = setup;
    this.provider = auth && newProvider(auth);
    this.taskStore = tasks?.receiver ? new InMemoryTaskStore() : undefined;
    const options = { taskStore: this.taskStore, ...this.optionsOf("client") };
    this.client = new Client({ name: "mcp-proctor-adapter", version: "1.0.0" }, options);

    if (roots) {
      this.client.registerCapabilities({ roots: listChanged ? { listChanged } : {} });
      this.client.setRequestHandler(mcp.ListRootsRequestSchema, (request, extra) =>
        this.callback(request, extra.signal, () => this.listRoots()),
      );
    }
    if (sampling) {
      this.client.registerCapabilities({ sampling: sampling.tools ? { tools: {} } : {} });
      this.client.setRequestHandler(mcp.CreateMessageRequestSchema, (request, extra) =>
        this.answer(request, extra, () => this.sample(mcp.McpError)),
      );
    }
    if (elicitation) {
      const declared = Object.fromEntries(elicitation.modes.map((mode) => [mode, {}]));
      if (elicitation.defaults) declared.form = { applyDefaults: true };
      this.client.registerCapabilities({ elicitation: declared });
      this.client.setRequestHandler(mcp.ElicitRequestSchema, (request, extra) =>
        this.answer(request, extra, () => this.elicit(request.params.mode)),
      );
    }
    if (this.taskStore) {
      const requests = { sampling: sampling && { createMessage: {} }, elicitation: elicitation && { create: {} } };
      this.client.registerCapabilities({ tasks: { list: {}, cancel: {}, requests } });
    }
    if (notifications) {
      for (const schema of NOTIFICATIONS) this.client.setNotificationHandler(schema, (sent) => this.receive(sent));
    }
  }

  /**
   * Answers a request of the server: at once, or as a task if it asks for one.
   * @param {{method: string, params: {task?: object}}} request
   * @param {{signal: AbortSignal, taskStore?: RequestTaskStore, taskRequestedTtl?: number}} extra
   * @param {() => any} result
   */
  answer(request, { signal, taskStore, taskRequestedTtl }, result) {
    if (!request.params.task || !taskStore) return this.callback(request, signal, result);
    return taskStore.createTask({ ttl: taskRequestedTtl }).then((task) => {
      this.working.push(async () => {
        try {
          await taskStore.storeTaskResult(task.taskId, "completed", result());
        } catch (error) {
          await taskStore.updateTaskStatus(task.taskId, "failed", String(error));
        }
      });
      return { task };
    });
  }

  /** The store refuses to finish a task that the server has cancelled. */
  async finishTasks() {
    await Promise.allSettled(this.working.splice(0).map((finish) => finish()));
  }

  newTransport() {
    const { server, headers } = this.setup;
    if (server.transport === "stdio") return new StdioClientTransport(this.stdioOptions(server));
    const options = {
      authProvider: this.provider,
      requestInit: headers && { headers },
      ...this.optionsOf("transport"),
    };
    if (server.transport === "sse") return new SSEClientTransport(new URL(server.url), options);
    return new StreamableHTTPClientTransport(new URL(server.url), options);
  }

  /** @param {() => Promise<unknown>} call */
  authorizing(call) {
    if (!(this.provider instanceof Provider)) return call();
    return this.provider.authorizing(call, async (callback) => {
      if (this.transport && "finishAuth" in this.transport) await this.transport.finishAuth(codeOf(callback));
    });
  }

  async connect() {
    await this.authorizing(async () => {
      // A transport starts only once, and a client keeps one that failed to start.
      if (this.client.transport) await this.client.close();
      this.transport = this.newTransport();
      await this.client.connect(this.transport, { timeout: this.setup.timeoutMs });
    });
    this.notifies = Boolean(this.setup.listChanged);
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  request({ method, params, timeoutMs, progress, task, options: chosen = {} }, signal) {
    /** @type {RequestOptions} */
    const options = { signal, timeout: timeoutMs, ...this.optionsOf("request", chosen) };
    if (progress) options.onprogress = (params) => this.receive({ method: "notifications/progress", params });
    if (task) return this.runTask(params, options);
    const call = CALLS[method];
    if (!call) throw new Unsupported(`no call for ${method}`);
    return this.authorizing(() => call(this.client, params, options));
  }

  /**
   * The SDK decides from the list of tools whether to ask for a task, and polls. Aborting only stops the polling.
   * @param {mcp.CallToolRequestParams} params
   * @param {RequestOptions} options
   */
  async runTask(params, options) {
    const { tasks } = this.client.experimental;
    let taskId;
    for await (const message of tasks.callToolStream(params, undefined, options)) {
      if (message.type === "taskCreated") taskId = message.task.taskId;
      if (message.type === "result") return message.result;
      if (message.type === "error") {
        if (taskId !== undefined && options.signal?.aborted) await tasks.cancelTask(taskId);
        throw message.error;
      }
    }
  }

  rootsChanged() {
    if (this.notifies) return this.client.sendRootsListChanged();
  }

  async close() {
    const attached = this.client.transport;
    this.taskStore?.cleanup();
    try {
      if (attached instanceof StreamableHTTPClientTransport) await attached.terminateSession();
    } finally {
      await this.client.close();
    }
  }
}

await serve(HELLO, SdkConnection);
