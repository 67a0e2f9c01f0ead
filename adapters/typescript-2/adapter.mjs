// An mcp-proctor adapter for the MCP TypeScript SDK, version 2.
import { readFileSync } from "node:fs";
import * as mcp from "@modelcontextprotocol/client";
import { SkillsClient } from "@modelcontextprotocol/client/ext/skills";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Connection, Unsupported, serve } from "./commands.mjs";
import { GRANT_EXTENSIONS, newProvider } from "./credentials.mjs";
import { EVENT_OPTIONS, Events, Tasks } from "./extensions.mjs";
import { Provider } from "./oauth.mjs";
import { OPTIONS as CLIENT_OPTIONS } from "./options.mjs";

/**
 * @import { Skill } from "@modelcontextprotocol/client/ext/skills"
 * @import { Deliver, Request, Setup } from "./commands.mjs"
 */

const MODERN = "2026-07-28";
const OPTIONS = { ...CLIENT_OPTIONS, ...EVENT_OPTIONS };
const manifest = new URL("../package.json", import.meta.resolve("@modelcontextprotocol/client"));
const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
const HELLO = {
  name,
  version,
  revisions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", MODERN],
  transports: ["stdio", "http", "sse"],
  features: [
    ...["roots", "roots.change", "roots.break", "sampling", "sampling.tools"],
    ...["elicitation", "elicitation.url", "elicitation.defaults"],
    ...["cancel", "timeout", "timeout.connect", "progress", "versions.auto"],
    ...["headers", "notifications", "subscriptions", "tasks"],
    ...["errors", "callbacks", "environment", "skills", "skills.read", "events"],
    ...["auth", "auth.client", "auth.metadataUrl", "auth.dpop"],
    ...["auth.clientCredentials", "auth.privateKey", "auth.enterprise"],
  ],
  options: Object.keys(OPTIONS),
  parallel: 32,
  rootsInput: "uri",
  notifies: "application",
};

/** @type {Record<string, (client: mcp.Client, params: any, options: mcp.RequestOptions) => Promise<unknown>>} */
const CALLS = {
  "tools/list": (client, params, options) => client.listTools(params, options),
  "tools/call": (client, params, options) => client.callTool(params, options),
  "prompts/list": (client, params, options) => client.listPrompts(params, options),
  "prompts/get": (client, params, options) => client.getPrompt(params, options),
  "resources/list": (client, params, options) => client.listResources(params, options),
  "resources/templates/list": (client, params, options) => client.listResourceTemplates(params, options),
  "resources/read": (client, params, options) => client.readResource(params, options),
  "resources/subscribe": (client, params, options) => client.subscribeResource(params, options),
  "resources/unsubscribe": (client, params, options) => client.unsubscribeResource(params, options),
  "completion/complete": (client, params, options) => client.complete(params, options),
  "logging/setLevel": (client, params, options) => client.setLoggingLevel(params.level, options),
  ping: (client, _, options) => client.ping(options),
  "skills/list": (client, params, options) => new SkillsClient(client).list(params, options),
  "skills/get": (client, params, options) => new SkillsClient(client).get(params.uri, options),
  "resources/directory/read": (client, params, options) => new SkillsClient(client).readDirectory(params.uri, options),
};

const NOTIFICATIONS = /** @type {const} */ ([
  "notifications/message",
  "notifications/resources/updated",
  "notifications/resources/list_changed",
  "notifications/tools/list_changed",
  "notifications/prompts/list_changed",
]);

export class SdkConnection extends Connection {
  /** @type {StdioClientTransport | mcp.SSEClientTransport | mcp.StreamableHTTPClientTransport | undefined} */
  transport;
  notifies = false;
  /** @type {Map<string, Skill>} The entry from which each skill was loaded. */
  skills = new Map();

  /** @param {Setup} setup */
  constructor(setup) {
    super(setup, OPTIONS);
    const { revision, auto, auth, roots, listChanged, sampling, elicitation, notifications, tasks } = setup;
    if (tasks && revision !== MODERN) throw new Unsupported("it has tasks only as the extension");
    this.provider = auth && newProvider(auth, setup.options ?? {});
    this.tasks = tasks && new Tasks((request) => this.answer(request));
    this.subscriber = new Events(setup.options);

    /** @type {mcp.ClientOptions} */
    const options = {};
    if (auto || revision === MODERN) options.versionNegotiation = { mode: "auto" };
    Object.assign(options, this.optionsOf("client"));
    const events = setup.extensions?.includes("events") ? [this.subscriber.extension] : [];
    options.extensions = [...(this.tasks ? [this.tasks.extension] : []), ...events, ...(options.extensions ?? [])];
    this.client = new mcp.Client({ name: "mcp-proctor-adapter", version: "1.0.0" }, options);

    if (auth?.grant) this.client.registerCapabilities({ extensions: { [GRANT_EXTENSIONS[auth.grant]]: {} } });
    if (roots) {
      this.client.registerCapabilities({ roots: listChanged ? { listChanged } : {} });
      this.handle("roots/list");
    }
    if (sampling) {
      this.client.registerCapabilities({ sampling: sampling.tools ? { tools: {} } : {} });
      this.handle("sampling/createMessage");
    }
    if (elicitation) {
      const declared = Object.fromEntries(elicitation.modes.map((mode) => [mode, {}]));
      if (elicitation.defaults) declared.form = { applyDefaults: true };
      this.client.registerCapabilities({ elicitation: declared });
      this.handle("elicitation/create");
    }
    if (notifications) {
      for (const method of NOTIFICATIONS) this.client.setNotificationHandler(method, (sent) => this.receive(sent));
    }
    this.optionsOf("install");
  }

  /** @param {"roots/list" | "sampling/createMessage" | "elicitation/create"} method */
  handle(method) {
    this.client.setRequestHandler(method, (request, context) =>
      this.callback(request, context.mcpReq.signal, () => this.answer(request)),
    );
  }

  newTransport() {
    const { server, headers } = this.setup;
    const chosen = this.optionsOf("transport");
    if (server.transport === "stdio") return new StdioClientTransport({ ...this.stdioOptions(server), ...chosen });
    const options = { authProvider: this.provider, requestInit: headers && { headers }, ...chosen };
    if (server.transport === "sse") return new mcp.SSEClientTransport(new URL(server.url), options);
    return new mcp.StreamableHTTPClientTransport(new URL(server.url), options);
  }

  /**
   * @template T
   * @param {() => Promise<T>} call
   */
  authorizing(call) {
    if (!(this.provider instanceof Provider)) return call();
    return this.provider.authorizing(call, async (callback) => {
      if (this.transport && "finishAuth" in this.transport) await this.transport.finishAuth(callback);
    });
  }

  async connect() {
    await this.authorizing(() => {
      // A transport starts only once.
      this.transport = this.newTransport();
      return this.client.connect(this.transport, { timeout: this.setup.timeoutMs, ...this.optionsOf("connect") });
    });
    this.notifies = Boolean(this.setup.listChanged) && this.client.getProtocolEra() !== "modern";
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  request({ method, params, timeoutMs, progress, task, options: chosen = {} }, signal) {
    /** @type {mcp.RequestOptions} */
    const options = { signal, timeout: timeoutMs, ...this.optionsOf("request", chosen) };
    if (progress) options.onprogress = (params) => this.receive({ method: "notifications/progress", params });
    if (task && this.tasks) return this.tasks.run(params, options);
    if (method === "events/list") return this.subscriber.extension.list(params);
    const call = CALLS[method];
    if (!call) throw new Unsupported(`no call for ${method}`);
    return this.authorizing(() => call(this.client, params, options));
  }

  /** @param {{method: string, params?: any}} request */
  answer(request) {
    if (request.method === "roots/list") return this.listRoots();
    if (request.method === "sampling/createMessage") return this.sample(mcp.ProtocolError);
    return this.elicit(request.params.mode);
  }

  /**
   * @param {mcp.SubscriptionFilter} filter
   * @param {AbortSignal} signal
   */
  async listen(filter, signal) {
    const subscription = await this.authorizing(() => this.client.listen(filter, { signal }));
    return { notifications: subscription.honoredFilter };
  }

  /**
   * @param {string} uri
   * @param {string} [path]
   */
  async readSkill(uri, path) {
    const skills = new SkillsClient(this.client);
    const skill = path ? this.skills.get(uri) : (await this.authorizing(() => skills.get(uri))).skill;
    if (!skill) throw new Error("the skill is not loaded");
    const { bytes } = await this.authorizing(() => skills.read(skill, path));
    this.skills.set(uri, skill);
    return bytes;
  }

  /**
   * @param {{name: string, arguments?: Record<string, unknown>, cursor?: string}} command
   * @param {AbortSignal} signal
   * @param {Deliver} deliver
   */
  subscribe(command, signal, deliver) {
    return this.subscriber.subscribe(command, signal, deliver);
  }

  rootsChanged() {
    if (this.notifies) return this.client.sendRootsListChanged();
  }

  async close() {
    const attached = this.client.transport;
    try {
      if (attached instanceof mcp.StreamableHTTPClientTransport) await attached.terminateSession();
    } finally {
      // The client takes the transport over only after probing the server's version.
      await (attached ? this.client : this.transport)?.close();
    }
  }
}

await serve(HELLO, SdkConnection);
