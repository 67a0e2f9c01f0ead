// The application's share of OAuth, as the TypeScript libraries divide it: storage, `state`, the browser, and
// repeating the call that was refused.
import { randomUUID } from "node:crypto";

/**
 * @typedef {object} Auth The `auth` of a `connect` command.
 * @property {string} browser
 * @property {{id: string, secret?: string, issuer: string, privateKey?: string, algorithm?: string}} [client]
 * @property {string} [metadataUrl]
 * @property {"client_credentials" | "enterprise" | "workload"} [grant] Absent for the authorization code flow.
 * @property {{issuer: string, clientId: string, clientSecret: string, idToken: string}} [identityProvider]
 * @property {boolean} [dpop]
 *
 * @typedef {{url: URL, verifier: string}} Flow An authorization that the library has started.
 */

const AUTHORIZATIONS_PER_CALL = 3;

/** An `OAuthClientProvider` that keeps everything in memory. */
export class Provider {
  redirectUrl = "http://127.0.0.1:8976/callback";
  clientMetadata = {
    client_name: "mcp-proctor-adapter",
    redirect_uris: [this.redirectUrl],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
  };
  /** @type {{client?: any, tokens?: any, discovery?: any, verifier?: string}} */
  stored = {};
  /** @type {Set<string>} The scopes that a call still lacked after its last authorization. */
  askedInVain = new Set();
  /** @type {Flow | undefined} The latest flow that the user has not been shown. */
  #started;
  /** @type {Flow | undefined} The flow that the user is in. Another refusal may start the next meanwhile. */
  #shown;
  /** @type {Promise<void> | undefined} */
  #finishing;
  #finished = 0;

  /** @param {Auth} auth */
  constructor({ browser, client, metadataUrl }) {
    this.browser = browser;
    this.clientMetadataUrl = metadataUrl;
    this.preregistered = client && { client_id: client.id, client_secret: client.secret, issuer: client.issuer };
    // Without this method, the libraries do not register.
    if (!client) this.saveClientInformation = (/** @type {object} */ saved) => void (this.stored.client = saved);
  }

  clientInformation() {
    return this.preregistered ?? this.stored.client;
  }

  tokens() {
    return this.stored.tokens;
  }

  /** @param {object} tokens */
  saveTokens(tokens) {
    this.stored.tokens = tokens;
    // The library never forgets what it discovered. That is needed only until the flow ends.
    delete this.stored.discovery;
  }

  discoveryState() {
    return this.stored.discovery;
  }

  /** @param {object} discovery */
  saveDiscoveryState(discovery) {
    this.stored.discovery = discovery;
  }

  /** @param {"all" | "client" | "tokens" | "verifier" | "discovery"} scope */
  invalidateCredentials(scope) {
    if (scope === "all") this.stored = {};
    else delete this.stored[scope];
  }

  state() {
    return randomUUID();
  }

  storedState() {
    return this.#shown?.url.searchParams.get("state") ?? undefined;
  }

  /** @param {string} verifier */
  saveCodeVerifier(verifier) {
    this.stored.verifier = verifier;
  }

  codeVerifier() {
    return this.#shown?.verifier ?? "";
  }

  /** @param {URL} url */
  redirectToAuthorization(url) {
    this.#started = { url, verifier: this.stored.verifier ?? "" };
  }

  /**
   * Makes a call. Where it fails because the library has started an authorization, finishes that and calls again.
   * @template T
   * @param {() => Promise<T>} call
   * @param {(callback: URLSearchParams) => Promise<unknown>} redeem Hands the authorization response to the library.
   */
  async authorizing(call, redeem) {
    for (let authorizations = 0; ; authorizations++) {
      const finishedBefore = this.#finished;
      try {
        return await call();
      } catch (error) {
        if (authorizations === AUTHORIZATIONS_PER_CALL) {
          this.#giveUp();
          throw error;
        }
        // Calls that were refused together share one visit to the browser.
        if (this.#finished > finishedBefore) continue;
        if (this.#started) this.#finishing ??= this.#finish(this.#started, redeem);
        if (!this.#finishing) throw error;
        await this.#finishing;
      }
    }
  }

  #giveUp() {
    const scope = this.#started?.url.searchParams.get("scope");
    if (scope) this.askedInVain.add(scope);
    this.#started = undefined;
  }

  /**
   * @param {Flow} flow
   * @param {(callback: URLSearchParams) => Promise<unknown>} redeem
   */
  async #finish(flow, redeem) {
    this.#shown = flow;
    try {
      const response = await fetch(this.browser, { method: "POST", body: flow.url.href });
      if (response.status !== 200) throw new Error("the user did not finish the authorization");
      const callback = new URL(await response.text()).searchParams;
      if (callback.get("state") !== this.storedState()) throw new Error("the callback has another state");
      await redeem(callback);
      this.#finished++;
    } finally {
      this.#started = undefined;
      this.#finishing = undefined;
    }
  }
}

/**
 * The code in an authorization response, for libraries that are handed nothing else.
 * @param {URLSearchParams} callback
 */
export function codeOf(callback) {
  const code = callback.get("code");
  if (!code) throw new Error("the callback has no code");
  return code;
}
