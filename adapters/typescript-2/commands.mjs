// The command loop of an mcp-proctor adapter. It knows nothing of any MCP library.
// It reads one command per line on stdin, hands it to a connection, and writes one reply per line on stdout.
import { isUtf8 } from "node:buffer";
import { setImmediate } from "node:timers/promises";

/**
 * @typedef {{transport: "stdio", command: string, args: string[]} | {transport: "http" | "sse", url: string}} Server
 * @typedef {{uri: string, name?: string}} Root
 * @typedef {{method: string, params?: object}} Notification
 *
 * @typedef {object} Setup A `connect` command.
 * @property {string} revision
 * @property {boolean} [auto]
 * @property {Server} server
 * @property {{variables: Record<string, string>, directory: string}} [environment]
 * @property {Record<string, string>} [headers]
 * @property {import("./oauth.mjs").Auth} [auth]
 * @property {Root[] | null} roots
 * @property {boolean} [listChanged]
 * @property {{answer: string, result: any, tools?: boolean}} [sampling]
 * @property {{modes: string[], defaults?: boolean, action: "accept" | "decline" | "cancel", content: any}} [elicitation]
 * @property {boolean} [notifications]
 * @property {{receiver?: boolean}} [tasks]
 * @property {number} [timeoutMs]
 * @property {string[]} [extensions]
 * @property {Record<string, any>} [options]
 *
 * @typedef {object} Request A `request` command.
 * @property {string} method
 * @property {any} params
 * @property {number} [timeoutMs]
 * @property {boolean} [progress]
 * @property {boolean} [task]
 * @property {Record<string, any>} [options]
 *
 * @typedef {object} Library What an adapter adds to `Connection`. Optional methods belong to features.
 * @property {() => Promise<unknown>} connect
 * @property {(request: Request, signal: AbortSignal) => Promise<unknown>} request
 * @property {() => Promise<unknown>} close
 * @property {() => Promise<unknown> | undefined} [rootsChanged]
 * @property {(filter: any, signal: AbortSignal) => Promise<unknown>} [listen]
 * @property {() => Promise<unknown>} [finishTasks]
 * @property {(uri: string, path?: string) => Promise<Uint8Array>} [readSkill]
 * @property {(command: any, signal: AbortSignal, deliver: Deliver) => Promise<unknown>} [subscribe]
 * @property {() => Promise<unknown>} [splitTools]
 *
 * @typedef {(event: object | Error) => void} Deliver Takes an event, a gap, or the error that ends a subscription.
 */

/**
 * One of the library's options. Each member is given the option's value in the case.
 * @template C The adapter's connection.
 * @typedef {object} Option
 * @property {(value: any, connection: C) => object} [client] Gives options for the client.
 * @property {(value: any, connection: C) => object} [transport] The same for its transport,
 * @property {(value: any, connection: C) => object} [connect] for connecting,
 * @property {(value: any, connection: C) => object} [request] and for one request.
 * @property {(value: any, connection: C) => void} [install] Runs once the client exists.
 * @property {(value: any, connection: C) => unknown} [use] Carries out a `use` command.
 */

/** The library has no such feature. */
export class Unsupported extends Error {}

/** Messages that have reached the application, until a command reports them. */
class Inbox {
  /** @type {Notification[]} */
  #messages = [];
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Notification} message */
  add({ method, params }) {
    this.#messages.push({ method, params });
    for (const wake of this.#listeners.splice(0)) wake();
  }

  /** @param {string} method */
  async next(method) {
    for (;;) {
      const index = this.#messages.findIndex((message) => message.method === method);
      if (index >= 0) return this.#messages.splice(index, 1)[0];
      await /** @type {Promise<void>} */ (new Promise((resolve) => this.#listeners.push(resolve)));
    }
  }
}

/** The application around one client: its answers to the server, and what it has received. */
export class Connection {
  /** @type {Map<number, AbortController>} The commands that `cancel` can name. */
  aborts = new Map();
  /** @type {Set<(error: Error) => void>} */
  waiting = new Set();
  notifications = new Inbox();
  callbacks = new Inbox();
  /** By the id of the `subscribe` command, in place of a method. */
  events = new Inbox();
  /** @type {(() => void)[] | undefined} While callbacks are held: each lets one of them go on. */
  held;
  rootsBroken = false;
  /** @type {unknown[]} What an option has collected, such as the library's log. */
  output = [];

  /**
   * @param {Setup} setup
   * @param {Record<string, Option<any>>} options Those that the library has.
   */
  constructor(setup, options = {}) {
    this.setup = setup;
    this.options = options;
    this.roots = setup.roots;
  }

  /**
   * What the chosen options add at one place.
   * @param {"client" | "transport" | "connect" | "request" | "install"} place
   * @returns {any}
   */
  optionsOf(place, chosen = this.setup.options ?? {}) {
    const added = Object.entries(chosen).map(([name, value]) => this.options[name][place]?.(value, this));
    return Object.assign({}, ...added);
  }

  /**
   * Runs a callback for a request of the server's.
   * @template T
   * @param {Notification} request
   * @param {AbortSignal | undefined} signal The library's way to say that the answer is no longer wanted.
   * @param {() => T} answer
   */
  async callback(request, signal, answer) {
    this.callbacks.add(request);
    signal?.addEventListener("abort", () => this.callbacks.add({ method: "notifications/cancelled" }));
    if (this.held) await /** @type {Promise<void>} */ (new Promise((resolve) => this.held?.push(resolve)));
    return answer();
  }

  /** @param {{command: string, args: string[]}} server */
  stdioOptions({ command, args }) {
    const { environment } = this.setup;
    return { command, args, env: environment?.variables, cwd: environment?.directory };
  }

  listRoots() {
    if (this.rootsBroken) throw new Error("the roots callback failed");
    return { roots: (this.roots ?? []).map(({ uri, name }) => ({ uri, name })) };
  }

  /** @param {new (code: number, message: string) => Error} ProtocolError The library's JSON-RPC error. */
  sample(ProtocolError) {
    const { sampling } = this.setup;
    if (sampling?.answer === "reject") throw new ProtocolError(-1, "User rejected sampling request");
    if (sampling?.answer === "fail") throw new Error("the sampling callback failed");
    return sampling?.result;
  }

  /** @param {string} [mode] */
  elicit(mode) {
    const { action = "decline", content } = this.setup.elicitation ?? {};
    return action === "accept" && mode !== "url" ? { action, content: structuredClone(content) } : { action };
  }

  /** @param {Notification} notification */
  receive(notification) {
    this.notifications.add(notification);
  }

  /**
   * Every command is owed a reply, even if the library never settles its call.
   * @param {Promise<unknown> | undefined} call
   */
  untilClosed(call) {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      Promise.resolve(call).then(resolve, reject);
    });
  }

  async failOpenCommands() {
    await setImmediate();
    for (const reject of this.waiting) reject(new Error("the call was still open after the client had closed"));
  }
}

/**
 * What an application can read from an error beside its message, code and data.
 * @param {unknown} error
 * @returns {object}
 */
export function detailsOf(error) {
  const { cause, constructor } = Object(error);
  const members = Object.entries(Object(error)).filter(([name]) => !["name", "code", "data"].includes(name));
  const isPlain = (/** @type {unknown} */ value) => Object(value) !== value || value instanceof URL;
  return {
    ...Object.fromEntries(members.filter(([, value]) => isPlain(value))),
    class: error instanceof Error && constructor.name !== error.name ? constructor.name : undefined,
    cause: cause && String(cause),
  };
}

/**
 * The application's own HTTP client, for the option `ownHttp`.
 * @param {string | URL} url
 * @param {RequestInit} [init]
 */
export function markingFetch(url, init) {
  const headers = new Headers(init?.headers);
  headers.set("X-Own-Http", "yes");
  return fetch(url, { ...init, headers });
}

/** @param {Uint8Array} bytes */
function asContent(bytes) {
  const buffer = Buffer.from(bytes);
  return isUtf8(buffer) ? { text: buffer.toString() } : { blob: buffer.toString("base64") };
}

/**
 * @param {Connection} connection
 * @param {number} subscription
 */
async function nextEvent(connection, subscription) {
  const { params: event } = await connection.events.next(String(subscription));
  if (event instanceof Error) throw event;
  return event;
}

/**
 * @param {Connection} connection
 * @param {{option: string, with?: unknown}} command
 */
async function use(connection, { option, with: value }) {
  return connection.options[option].use?.(value, connection);
}

/**
 * Starts a command. What this throws is the adapter's error; what its promise rejects with is the library's.
 * @param {Connection & Library} connection
 * @param {any} command
 */
function start(connection, command) {
  const signal = () => {
    const abort = new AbortController();
    connection.aborts.set(command.id, abort);
    return abort.signal;
  };
  switch (command.op) {
    case "connect":
      return connection.untilClosed(connection.connect());
    case "request":
      return connection.untilClosed(connection.request(command, signal()));
    case "set_roots":
      connection.roots = command.roots;
      return connection.untilClosed(connection.rootsChanged?.());
    case "break_roots":
      connection.rootsBroken = true;
      return;
    case "notification":
      return connection.untilClosed(connection.notifications.next(command.method));
    case "callback":
      return connection.untilClosed(connection.callbacks.next(command.method));
    case "hold_callbacks":
      connection.held ??= [];
      return;
    case "release_callbacks":
      connection.held?.forEach((goOn) => goOn());
      connection.held = undefined;
      return;
    case "listen":
      if (!connection.listen) break;
      return connection.untilClosed(connection.listen(command.notifications, signal()));
    case "finish_tasks":
      if (!connection.finishTasks) break;
      return connection.untilClosed(connection.finishTasks());
    case "read_skill":
      if (!connection.readSkill) break;
      return connection.untilClosed(connection.readSkill(command.uri, command.path).then(asContent));
    case "subscribe": {
      if (!connection.subscribe) break;
      /** @type {Deliver} */
      const deliver = (params) => connection.events.add({ method: String(command.id), params });
      return connection.untilClosed(connection.subscribe(command, signal(), deliver));
    }
    case "event":
      return connection.untilClosed(nextEvent(connection, command.subscription));
    case "split_tools":
      if (!connection.splitTools) break;
      return connection.untilClosed(connection.splitTools());
    case "use":
      return connection.untilClosed(use(connection, command));
    case "cancel":
      return connection.aborts.get(command.request)?.abort();
    case "close":
      return connection.close().finally(() => connection.failOpenCommands());
  }
  throw new Unsupported(`unknown op ${command.op}`);
}

/**
 * Answers commands until stdin closes.
 * @param {object} hello
 * @param {new (setup: Setup) => Connection & Library} LibraryConnection
 */
export async function serve(hello, LibraryConnection) {
  /** @type {Map<string, Connection & Library>} */
  const connections = new Map();

  /** @param {any} command */
  function dispatch(command) {
    if (command.op === "hello") return hello;
    if (command.op === "connect") connections.set(command.client, new LibraryConnection(command));
    const connection = connections.get(command.client);
    if (connection) return start(connection, command);
    // `close` also follows a `connect` that was unsupported.
    if (command.op !== "close") throw new Error(`no client named ${command.client}`);
  }

  /** @param {any} command */
  async function answer(command) {
    let kind = "adapter";
    let reply;
    try {
      const call = dispatch(command);
      kind = "client";
      reply = { ok: (await call) ?? {} };
    } catch (error) {
      if (error instanceof Unsupported) kind = "unsupported";
      const { code, data } = Object(error);
      reply = { error: { kind, message: String(error), code, data, details: detailsOf(error) } };
    }
    if (command.op === "close") connections.delete(command.client);
    process.stdout.write(`${JSON.stringify({ id: command.id, ...reply })}\n`);
  }

  // node:readline would also end a line at U+2028, which a JSON string may hold.
  let partial = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    for (const line of lines) void answer(JSON.parse(line));
  }
  process.stdout.write("", () => process.exit());
}
