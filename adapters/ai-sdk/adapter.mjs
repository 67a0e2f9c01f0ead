// An mcp-proctor adapter for the AI SDK's MCP client.
import { readFileSync } from "node:fs";
import * as mcp from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport } from "@ai-sdk/mcp/mcp-stdio";
import { Connection, Unsupported, serve } from "../typescript-2/commands.mjs";
import { Provider, codeOf } from "../typescript-2/oauth.mjs";

/** @import { Request } from "../typescript-2/commands.mjs" */

const manifest = new URL(import.meta.resolve("@ai-sdk/mcp/package.json"));
const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
const HELLO = {
  name,
  version,
  revisions: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"],
  transports: ["stdio", "http", "sse"],
  features: [
    ...["elicitation", "cancel", "timeout", "timeout.connect", "versions.auto", "headers"],
    ...["errors", "callbacks", "environment", "auth", "auth.client", "apps"],
  ],
  parallel: 32,
};

/** @type {Record<string, (client: mcp.MCPClient, params: any, options: object) => Promise<unknown>>} */
const CALLS = {
  "tools/list": (client, params, options) => client.listTools({ params, options }),
  "tools/call": (client, params, options) => client.callTool({ ...params, options }),
  "prompts/list": (client, params, options) => client.listPrompts({ params, options }),
  "prompts/get": (client, params, options) => client.getPrompt({ ...params, options }),
  "resources/list": (client, params, options) => client.listResources({ params, options }),
  "resources/templates/list": (client, params, options) => {
    if (params?.cursor !== undefined) throw new Unsupported("listResourceTemplates takes no cursor");
    return client.listResourceTemplates({ options });
  },
  "resources/read": (client, params, options) => client.readResource({ ...params, options }),
  "completion/complete": (client, params, options) => client.complete({ ...params, options }),
};

/** The library also stores which authorization server a flow began at, and asks where the client id came from. */
class AiSdkProvider extends Provider {
  /** @type {mcp.OAuthAuthorizationServerInformation | undefined} */
  #server;

  authorizationServerInformation() {
    return this.#server;
  }

  /** @param {mcp.OAuthAuthorizationServerInformation} server */
  saveAuthorizationServerInformation(server) {
    this.#server = server;
  }

  isClientInformationDynamicallyRegistered() {
    return !this.preregistered;
  }
}

class SdkConnection extends Connection {
  /** @type {mcp.MCPClient | undefined} */
  client;
  /** @type {Promise<unknown> | undefined} */
  connecting;
  connectAbort = new AbortController();
  provider = this.setup.auth && new AiSdkProvider(this.setup.auth);

  /** @param {() => Promise<unknown>} call */
  authorizing(call) {
    const { provider } = this;
    const { server } = this.setup;
    if (!provider || server.transport === "stdio") return call();
    return provider.authorizing(call, (callback) =>
      mcp.auth(provider, {
        serverUrl: server.url,
        authorizationCode: codeOf(callback),
        callbackState: callback.get("state") ?? undefined,
        callbackIssuer: callback.get("iss") ?? undefined,
      }),
    );
  }

  connect() {
    const { server, headers, elicitation, timeoutMs } = this.setup;
    const apps = this.setup.extensions?.includes("apps") ? mcp.mcpAppClientCapabilities : {};
    this.connecting = this.authorizing(async () => {
      this.client = await mcp.createMCPClient({
        transport:
          server.transport === "stdio"
            ? new Experimental_StdioMCPTransport(this.stdioOptions(server))
            : { type: server.transport, url: server.url, headers, authProvider: this.provider },
        capabilities: elicitation ? { ...apps, elicitation: {} } : apps,
        initializationOptions: { signal: this.connectAbort.signal, timeout: timeoutMs },
      });
      if (!elicitation) return;
      this.client.onElicitationRequest(mcp.ElicitationRequestSchema, (request) =>
        this.callback(request, undefined, () => this.elicit()),
      );
    });
    return this.connecting;
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  request({ method, params, timeoutMs }, signal) {
    const { client } = this;
    if (!client) return Promise.reject(new Error("the client is not connected"));
    const call = CALLS[method];
    if (!call) throw new Unsupported(`no call for ${method}`);
    if (params?._meta) throw new Unsupported("its calls take no _meta");
    return this.authorizing(() => call(client, params, { signal, timeout: timeoutMs }));
  }

  async splitTools() {
    if (!this.client) throw new Error("the client is not connected");
    const { modelVisible, appVisible } = mcp.splitMCPAppTools(await this.client.listTools());
    return { model: modelVisible.tools.map(({ name }) => name), app: appVisible.tools.map(({ name }) => name) };
  }

  async close() {
    // There is no client to close until the handshake is over, so an open one is aborted.
    if (!this.client) this.connectAbort.abort();
    await Promise.allSettled([this.connecting]);
    await this.client?.close();
  }
}

await serve(HELLO, SdkConnection);
