// The SDK's providers of credentials, for each kind of `auth`.
import * as mcp from "@modelcontextprotocol/client";
import { Provider } from "./oauth.mjs";

/**
 * @import { Auth } from "./oauth.mjs"
 * @import { Option } from "./options.mjs"
 */

/** @type {Record<string, Option>} */
export const AUTH_OPTIONS = {};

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
 * @param {Auth} auth
 * @param {Record<string, any>} options
 */
export function newProvider(auth, options) {
  const { grant, client, identityProvider } = auth;
  if (!grant || !client) return auth.dpop ? new DpopProvider(auth) : new SdkProvider(auth);
  const { id: clientId, secret: clientSecret = "", issuer: expectedIssuer, privateKey, algorithm = "" } = client;
  if (privateKey) return new mcp.PrivateKeyJwtProvider({ clientId, privateKey, algorithm, expectedIssuer });
  if (!identityProvider) return new mcp.ClientCredentialsProvider({ clientId, clientSecret, expectedIssuer });

  /** @param {mcp.CrossAppAccessContext} context */
  const assertion = async ({ authorizationServerUrl: audience, resourceUrl: resource, scope, fetchFn }) => {
    const { issuer: idpUrl, idToken, clientId, clientSecret } = identityProvider;
    const exchange = { idpUrl, idToken, clientId, clientSecret, audience, resource, scope, fetchFn };
    return (await mcp.discoverAndRequestJwtAuthGrant(exchange)).jwtAuthGrant;
  };
  return new mcp.CrossAppAccessProvider({ assertion, clientId, clientSecret, expectedIssuer });
}
