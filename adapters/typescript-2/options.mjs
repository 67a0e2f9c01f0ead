// The SDK's options beyond its defaults, by the names that cases give them.
import * as mcp from "@modelcontextprotocol/client";
import { markingFetch } from "./commands.mjs";
import { AUTH_OPTIONS } from "./credentials.mjs";

/**
 * @import { SdkConnection } from "./adapter.mjs"
 *
 * @typedef {import("./commands.mjs").Option<SdkConnection>} Option
 */

const MARK = "com.example/mark";

/** @type {mcp.StandardSchemaV1<any>} The params or the result of one of the application's own methods. */
const TEXT = {
  "~standard": {
    version: 1,
    vendor: "mcp-proctor-adapter",
    validate: (/** @type {any} */ value) =>
      typeof value.text === "string" ? { value } : { issues: [{ message: "is no string", path: ["text"] }] },
  },
};

/** @type {Map<string, mcp.ResponseCacheStore>} By the names that cases give them. */
const cacheStores = new Map();

/** @param {{store?: string, user?: string, maxEntries?: number, defaultTtlMs?: number}} settings */
function cacheOptions({ store: name, user, maxEntries, defaultTtlMs }) {
  const store = (name && cacheStores.get(name)) || new mcp.InMemoryResponseCacheStore({ maxEntries });
  if (name) cacheStores.set(name, store);
  return { responseCacheStore: store, cachePartition: user, defaultCacheTtlMs: defaultTtlMs };
}

/**
 * @param {mcp.JSONObject} settings
 * @param {SdkConnection} connection
 * @returns {mcp.ClientExtension}
 */
function ownExtension(settings, connection) {
  return {
    id: "com.example/notes",
    async setup(context) {
      const method = "com.example/news";
      context.capability(settings);
      context.client.setNotificationHandler(method, { params: TEXT }, (params) =>
        connection.receive({ method, params }),
      );
      if (!connection.setup.options?.extensionRequests) return;
      context.setRequestHandler("com.example/echo", { params: TEXT }, ({ text }) => ({ text }));
      context.use("com.example/echo", (request, handlerContext, next) => next(request, handlerContext));
    },
  };
}

/** @param {SdkConnection} connection */
function listHandlers(connection) {
  const handler = (/** @type {string} */ kind) => ({
    debounceMs: 20,
    onChanged: (/** @type {Error | null} */ error, /** @type {unknown} */ items) =>
      connection.receive({ method: kind, params: error ?? { [kind]: items } }),
  });
  return { tools: handler("tools"), prompts: handler("prompts"), resources: handler("resources") };
}

/** @type {Record<string, Option>} */
export const OPTIONS = {
  cache: { client: cacheOptions },
  cacheMode: { request: (cacheMode) => ({ cacheMode }) },
  diagnostics: {
    client: (_, { output }) => ({
      logger: {
        debug: (/** @type {unknown} */ line) => output.push(line),
        warn: (/** @type {unknown} */ line) => output.push(line),
      },
    }),
    install: (_, { client, output }) => void (client.onerror = (error) => output.push(String(error))),
    use: (_, { output }) => ({ diagnostics: output.splice(0) }),
  },
  extensionRequests: {},
  incomingMiddleware: {
    install(mark, { client }) {
      client.use("roots/list", async (request, context, next) => ({
        ...(await next(request, context)),
        _meta: { [MARK]: mark },
      }));
    },
  },
  knownServer: { connect: (discover) => ({ prior: { kind: "modern", discover } }) },
  maxLineBytes: { transport: (maxBufferSize) => ({ maxBufferSize }) },
  maxRounds: { client: (maxRounds) => ({ inputRequired: { maxRounds } }) },
  maxTotalMs: { request: (maxTotalTimeout) => ({ resetTimeoutOnProgress: true, maxTotalTimeout }) },
  ownExtension: { client: (settings, connection) => ({ extensions: [ownExtension(settings, connection)] }) },
  ownHttp: { transport: () => ({ fetch: markingFetch }) },
  ownMessages: {
    use: ({ request, notification, params }, { client }) =>
      request
        ? client.request({ method: request, params }, TEXT)
        : client.notification({ method: notification, params }),
  },
  ownRoundTrips: { request: (allowInputRequired) => ({ allowInputRequired }) },
  pinnedVersion: { client: (pin) => ({ versionNegotiation: { mode: { pin } } }) },
  rediscover: { use: (_, { client }) => client.discover() },
  refreshLists: {
    client: (_, connection) => ({ listChanged: listHandlers(connection) }),
    async use(kind, { notifications }) {
      const { params: listed } = await notifications.next(kind);
      if (listed instanceof Error) throw listed;
      return listed;
    },
  },
  serverDetails: {
    use: (_, { client }) => ({
      protocolVersion: client.getNegotiatedProtocolVersion(),
      server: client.getServerVersion(),
      capabilities: client.getServerCapabilities(),
      instructions: client.getInstructions(),
    }),
  },
  serverStderr: {
    transport: () => ({ stderr: "pipe" }),
    connect(_, { transport, output }) {
      if (transport && "stderr" in transport) transport.stderr?.on("data", (chunk) => output.push(String(chunk)));
      return {};
    },
    use: (_, { output }) => ({ firstLine: output.join("").split("\n")[0].trim() }),
  },
  strictCapabilities: { client: (enforceStrictCapabilities) => ({ enforceStrictCapabilities }) },
  tracing: { client: (openTelemetry) => ({ openTelemetry }) },
  ...AUTH_OPTIONS,
};
