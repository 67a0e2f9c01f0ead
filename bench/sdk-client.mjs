// The TypeScript SDK as the official suite drives it: one process for one scenario, signing in where the server asks.
import { createRequire } from "node:module";

// The very copy of the SDK that the adapter uses, in the same module format.
const adapter = createRequire(new URL("../adapters/typescript-2/", import.meta.url));
const mcp = await import(adapter.resolve("@modelcontextprotocol/client").replace(/\.cjs$/, ".mjs"));

const url = new URL(process.argv[2]);
const redirectUrl = "http://localhost/callback";
const { client_id, client_secret } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
/** @type {Record<string, unknown>} */
const saved = { client: client_id && { client_id, client_secret } };

/** @param {string} key */
const save = (key) => (/** @type {unknown} */ value) => void (saved[key] = value);

const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "sdk-client", redirect_uris: [redirectUrl] },
  clientInformation: () => saved.client,
  saveClientInformation: save("client"),
  tokens: () => saved.tokens,
  saveTokens: save("tokens"),
  codeVerifier: () => saved.verifier,
  saveCodeVerifier: save("verifier"),
  /** @param {URL} page */
  async redirectToAuthorization(page) {
    const response = await fetch(page, { redirect: "manual" });
    saved.code = new URL(response.headers.get("location") ?? "").searchParams.get("code");
  },
};

for (let signIns = 0; ; signIns++) {
  const client = new mcp.Client({ name: "sdk-client", version: "1.0.0" });
  const transport = new mcp.StreamableHTTPClientTransport(url, { authProvider });
  try {
    await client.connect(transport);
    const { tools } = await client.listTools();
    await client.callTool({ name: tools[0].name, arguments: { a: 1, b: 2 } });
    break;
  } catch (error) {
    if (!(error instanceof mcp.UnauthorizedError) || signIns === 2) throw error;
    await transport.finishAuth(saved.code);
  } finally {
    await client.close();
  }
}
