// The SDK's providers of credentials, for each kind of `auth`.
import { randomUUID, sign } from "node:crypto";
import * as mcp from "@modelcontextprotocol/client";
import { Provider } from "./oauth.mjs";

/**
 * @import { SdkConnection } from "./adapter.mjs"
 * @import { Auth } from "./oauth.mjs"
 * @import { Option } from "./options.mjs"
 */

/** @type {Record<string, Option>} */
export const AUTH_OPTIONS = {
  // `newProvider` reads these.
  authTokens: {},
  authScopes: {},
  authResource: {},
  authOwnAssertion: {},
  authLogin: { use: (_, connection) => logIn(connection) },
  authRefresh: { use: (_, connection) => logIn(connection) },
  authClearStore: {
    use(_, { provider }) {
      if (provider instanceof Provider) provider.invalidateCredentials("all");
    },
  },
};

/**
 * The SDK's `auth` refreshes where it can, and otherwise starts a login.
 * @param {SdkConnection} connection
 */
async function logIn(connection) {
  const provider = /** @type {mcp.OAuthClientProvider} */ (connection.provider);
  const { server } = connection.setup;
  const serverUrl = "url" in server ? server.url : "";
  if (!(provider instanceof Provider)) return { outcome: await mcp.auth(provider, { serverUrl }) };
  let outcome = "";
  await provider.authorizing(
    async () => {
      outcome ||= await mcp.auth(provider, { serverUrl });
      if (outcome === "REDIRECT") throw new Error("the user has yet to log in");
    },
    async (callback) => {
      const [authorizationCode, iss] = ["code", "iss"].map((name) => callback.get(name) ?? undefined);
      outcome = await mcp.auth(provider, { serverUrl, authorizationCode, iss });
    },
  );
  return { outcome };
}

/** @type {Record<string, string>} What the application declares for the grant that it chose. */
export const GRANT_EXTENSIONS = {
  client_credentials: "io.modelcontextprotocol/oauth-client-credentials",
  enterprise: "io.modelcontextprotocol/enterprise-managed-authorization",
};

/** The SDK limits the step-ups of one request. Its documentation leaves those of later requests to the application. */
class SdkProvider extends Provider {
  /** @param {URL} url */
  redirectToAuthorization(url) {
    const scope = url.searchParams.get("scope") ?? "";
    if (this.askedInVain.has(scope)) throw new Error(`authorizing for ${scope} has not helped before`);
    super.redirectToAuthorization(url);
  }
}

class DpopProvider extends SdkProvider {
  #session = mcp.DpopSession.create();

  dpop() {
    return this.#session;
  }
}

/**
 * Supplies the first token, and the next one after each refusal.
 * @param {string[]} tokens
 * @returns {mcp.AuthProvider}
 */
function bearer([...tokens]) {
  const token = async () => tokens[0];
  if (tokens.length === 1) return { token };
  return { token, onUnauthorized: async () => void (tokens.length > 1 && tokens.shift()) };
}

/**
 * A client assertion that the application signs with ES256.
 * @param {string} id
 * @param {string} aud
 * @param {string} key
 */
function ownAssertion(id, aud, key) {
  const iat = Math.floor(Date.now() / 1000);
  const parts = [{ alg: "ES256" }, { iss: id, sub: id, aud, iat, exp: iat + 300, jti: randomUUID() }];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${text}.${sign("sha256", Buffer.from(text), { key, dsaEncoding: "ieee-p1363" }).toString("base64url")}`;
}

/**
 * @param {Auth} auth
 * @param {Record<string, any>} options
 */
function codeFlowProvider(auth, { authScopes, authResource }) {
  const provider = auth.dpop ? new DpopProvider(auth) : new SdkProvider(auth);
  if (authScopes) Object.assign(provider.clientMetadata, { scope: authScopes.join(" ") });
  if (authResource) Object.assign(provider, { validateResourceURL: async (/** @type {URL} */ url) => url });
  return provider;
}

/**
 * @param {Auth} auth
 * @param {Record<string, any>} options
 */
export function newProvider(auth, options) {
  if (options.authTokens) return bearer(options.authTokens);
  const { grant, client, identityProvider } = auth;
  if (!grant || !client) return codeFlowProvider(auth, options);
  const { id: clientId, secret: clientSecret = "", issuer: expectedIssuer, privateKey, algorithm = "" } = client;
  const common = { clientId, expectedIssuer, scope: options.authScopes?.join(" ") };
  if (privateKey && options.authOwnAssertion) {
    const jwtBearerAssertion = ownAssertion(clientId, expectedIssuer, privateKey);
    return new mcp.StaticPrivateKeyJwtProvider({ ...common, jwtBearerAssertion });
  }
  if (privateKey) return new mcp.PrivateKeyJwtProvider({ ...common, privateKey, algorithm });
  if (!identityProvider) return new mcp.ClientCredentialsProvider({ ...common, clientSecret });

  /** @param {mcp.CrossAppAccessContext} context */
  const assertion = async ({ authorizationServerUrl: audience, resourceUrl: resource, scope, fetchFn }) => {
    const { issuer: idpUrl, idToken, clientId, clientSecret } = identityProvider;
    const exchange = { idpUrl, idToken, clientId, clientSecret, audience, resource, scope, fetchFn };
    return (await mcp.discoverAndRequestJwtAuthGrant(exchange)).jwtAuthGrant;
  };
  return new mcp.CrossAppAccessProvider({ assertion, clientId, clientSecret, expectedIssuer });
}
