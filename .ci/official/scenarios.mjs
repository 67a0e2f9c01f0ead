// What a client does in each of the official suite's scenarios, as commands to an adapter.
import { setTimeout } from "node:timers/promises";

/**
 * @typedef {(command: {op: string} & Record<string, unknown>) => Promise<any>} Send
 * @typedef {{name: string, inputSchema: {properties?: Record<string, {type?: string}>}}} Tool
 * @typedef {object} Scenario
 * @property {(send: Send) => Promise<unknown>} play What the client does once it is connected.
 * @property {object} [setup] Further members of `connect`.
 * @property {object} [auth] Further members of `auth` in `connect`. Without it the client has no OAuth.
 */

/** The scenarios in which the client is given nothing, and has to find its own way to a token. */
const PLAIN_LOGINS = [
  "metadata-default",
  "metadata-var1",
  "metadata-var2",
  "metadata-var3",
  "scope-from-www-authenticate",
  "scope-from-scopes-supported",
  "scope-omitted-when-undefined",
  "scope-step-up",
  "scope-retry-limit",
  "token-endpoint-auth-basic",
  "token-endpoint-auth-post",
  "token-endpoint-auth-none",
  "2025-03-26-oauth-metadata-backcompat",
  "2025-03-26-oauth-endpoint-fallback",
  "resource-mismatch",
  "offline-access-scope",
  "offline-access-not-supported",
  "authorization-server-migration",
  "iss-supported",
  "iss-not-advertised",
  "iss-supported-missing",
  "iss-wrong-issuer",
  "iss-unexpected",
  "iss-normalized",
  "metadata-issuer-mismatch",
];

/** @type {Record<string, unknown>} */
const SAMPLES = { string: "west", number: 2, integer: 2, boolean: true, object: {}, array: [], null: null };

/** @type {(send: Send, method: string, params?: object) => Promise<any>} */
const request = (send, method, params = {}) => send({ op: "request", method, params });

/** @type {(send: Send) => Promise<Tool[]>} */
const listTools = async (send) => (await request(send, "tools/list")).tools;

/** @type {(send: Send, name: string, values?: object) => Promise<void>} */
async function call(send, name, values = {}) {
  const { content } = await request(send, "tools/call", { name, arguments: values });
  for (const block of content) console.log(block.text);
}

/** @type {(send: Send, tool: Tool) => Promise<void>} */
function callWithSamples(send, { name, inputSchema }) {
  const properties = Object.entries(inputSchema.properties ?? {});
  return call(send, name, Object.fromEntries(properties.map(([key, { type }]) => [key, SAMPLES[type ?? "string"]])));
}

/** @param {Send} send */
async function callFirstTool(send) {
  const [tool] = await listTools(send);
  await callWithSamples(send, tool);
}

/** @param {Send} send */
async function callEveryTool(send) {
  for (const tool of await listTools(send)) await callWithSamples(send, tool);
}

/** @type {(calls: {name: string, arguments?: object}[]) => Scenario["play"]} */
const listAndCall = (calls) => async (send) => {
  await listTools(send);
  for (const each of calls) await call(send, each.name, each.arguments);
};

const addNumbers = listAndCall([{ name: "add_numbers", arguments: { a: 2, b: 3 } }]);

/** @param {Send} send */
async function useOneOfEachKind(send) {
  await callFirstTool(send);
  const { resources } = await request(send, "resources/list");
  await request(send, "resources/read", { uri: resources[0].uri });
  const { prompts } = await request(send, "prompts/list");
  await request(send, "prompts/get", { name: prompts[0].name });
}

/** @param {Send} send */
async function echoSchema(send) {
  const tool = (await listTools(send)).find(({ name }) => name === "json_schema_2020_12_tool");
  await call(send, "json_schema_echo", { schema: tool?.inputSchema });
}

/** @param {Send} send */
async function useSkill(send) {
  const [{ uri }] = (await request(send, "skills/list")).skills;
  console.log((await send({ op: "read_skill", uri })).text);
  console.log((await send({ op: "read_skill", uri, path: "references/FORMS.md" })).text);
}

/**
 * @param {Record<string, any>} context The members of `MCP_CONFORMANCE_CONTEXT`.
 * @returns {Map<string, Scenario>}
 */
export function scenarios(context) {
  const client = { id: context.client_id, secret: context.client_secret, issuer: context.issuer };
  const logins = {
    ...Object.fromEntries(PLAIN_LOGINS.map((name) => [name, {}])),
    "basic-cimd": { metadataUrl: "https://conformance-test.local/client-metadata.json" },
    "pre-registration": { client },
    "client-credentials-basic": { grant: "client_credentials", client },
    "client-credentials-jwt": {
      grant: "client_credentials",
      client: { ...client, privateKey: context.private_key_pem, algorithm: context.signing_algorithm },
    },
    "enterprise-managed-authorization": {
      grant: "enterprise",
      client,
      identityProvider: {
        issuer: context.idp_issuer,
        tokenEndpoint: context.idp_token_endpoint,
        clientId: context.idp_client_id,
        idToken: context.idp_id_token,
      },
    },
    "wif-jwt-bearer": { grant: "workload", client, assertion: context.valid_jwt },
    dpop: { dpop: true },
    "dpop-nonce": { dpop: true },
  };
  const form = { modes: ["form"], action: "accept", content: {} };
  // The suite announces 2025-11-25 for every extension, and this one begins later.
  const skills = { extensions: ["skills"], revision: "2026-07-28" };
  const roundTrips = ["echo_state", "unrelated", "no_state", "no_result_type"];

  /** @type {Record<string, Scenario>} */
  const all = {
    initialize: { play: async () => {} },
    tools_call: { play: addNumbers },
    "elicitation-sep1034-client-defaults": {
      setup: { elicitation: { ...form, defaults: true } },
      play: listAndCall([{ name: "test_client_elicitation_defaults" }]),
    },
    "sse-retry": { play: listAndCall([{ name: "test_reconnection" }]) },
    "request-metadata": {
      setup: { roots: [], sampling: { answer: "reject" }, elicitation: form },
      play: addNumbers,
    },
    "sep-2322-client-request-state": {
      setup: { elicitation: { ...form, content: { confirmed: true } } },
      play: listAndCall(roundTrips.map((name) => ({ name: `test_mrtr_${name}` }))),
    },
    "http-standard-headers": { play: useOneOfEachKind },
    "http-custom-headers": { play: listAndCall(context.toolCalls) },
    "http-invalid-tool-headers": { play: callEveryTool },
    // The pause lets a fetch in the background arrive.
    "json-schema-ref-no-deref": { play: (send) => listTools(send).then(() => setTimeout(300)) },
    "json-schema-2020-12-preservation": { play: echoSchema },
    "sep-2640-client-no-prefetch": { setup: skills, play: (send) => request(send, "skills/list") },
    "sep-2640-client-verify-digest": { setup: skills, play: useSkill },
    "sep-2640-client-verify-size": { setup: skills, play: useSkill },
    "sep-2640-client-verify-frontmatter": { setup: skills, play: useSkill },
  };
  for (const [name, auth] of Object.entries(logins)) all[`auth/${name}`] = { auth, play: callFirstTool };
  return new Map(Object.entries(all));
}
