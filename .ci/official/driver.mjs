// Makes an adapter a client of the official suite's authorization scenarios: `driver.mjs ADAPTER... URL`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const [program, ...args] = process.argv.slice(2, -1);
const url = process.argv.at(-1);
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");

/** What the scenario gives the client, as members of `auth` in `connect`. */
function credentials() {
  const client = { id: context.client_id, secret: context.client_secret, issuer: context.issuer };
  switch (process.env.MCP_CONFORMANCE_SCENARIO) {
    case "auth/basic-cimd":
      return { metadataUrl: "https://conformance-test.local/client-metadata.json" };
    case "auth/pre-registration":
      return { client };
    case "auth/client-credentials-basic":
      return { grant: "client_credentials", client };
    case "auth/client-credentials-jwt":
      return {
        grant: "client_credentials",
        client: { ...client, privateKey: context.private_key_pem, algorithm: context.signing_algorithm },
      };
    case "auth/enterprise-managed-authorization":
      return {
        grant: "enterprise",
        client,
        identityProvider: {
          issuer: context.idp_issuer,
          tokenEndpoint: context.idp_token_endpoint,
          clientId: context.idp_client_id,
          idToken: context.idp_id_token,
        },
      };
    case "auth/wif-jwt-bearer":
      return { grant: "workload", client, assertion: context.valid_jwt };
    case "auth/dpop":
    case "auth/dpop-nonce":
      return { dpop: true };
    default:
      return {};
  }
}

// The browser: it is sent a URL, and answers with where that redirects to.
const browser = createServer(async (request, response) => {
  const page = await fetch(await text(request), { redirect: "manual" });
  const callback = page.headers.get("location");
  response.writeHead(callback ? 200 : 204).end(callback ?? undefined);
});
await once(browser.listen(0, "127.0.0.1").unref(), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (browser.address());

const adapter = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: adapter.stdout })[Symbol.asyncIterator]();
let id = 0;

/** @param {{op: string} & Record<string, unknown>} command */
async function send(command) {
  adapter.stdin.write(`${JSON.stringify({ id: ++id, client: "official", ...command })}\n`);
  const { value, done } = await replies.next();
  if (done) throw new Error(`the adapter ended during ${command.op}`);
  const { ok, error } = JSON.parse(value);
  if (error) throw new Error(`${command.op} failed: ${error.message}`);
  return ok;
}

try {
  await send({ op: "hello", protocol: 1 });
  await send({
    op: "connect",
    revision: process.env.MCP_CONFORMANCE_PROTOCOL_VERSION,
    server: { transport: "http", url },
    roots: null,
    auth: { browser: `http://127.0.0.1:${port}/`, ...credentials() },
  });
  const { tools } = await send({ op: "request", method: "tools/list", params: {} });
  await send({ op: "request", method: "tools/call", params: { name: tools[0].name, arguments: {} } });
  await send({ op: "close" });
} finally {
  adapter.stdin.end();
}
