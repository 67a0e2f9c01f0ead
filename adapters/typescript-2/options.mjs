// The SDK's options beyond its defaults, by the names that cases give them.
import { AUTH_OPTIONS } from "./credentials.mjs";

/**
 * @import * as mcp from "@modelcontextprotocol/client"
 * @import { SdkConnection } from "./adapter.mjs"
 *
 * @typedef {object} Option Each member is given the option's value in the case.
 * @property {(value: any, connection: SdkConnection) => mcp.ClientOptions} [client]
 * @property {(value: any, connection: SdkConnection) => object} [transport]
 * @property {(value: any, connection: SdkConnection) => mcp.ConnectOptions} [connect]
 * @property {(value: any, connection: SdkConnection) => object} [request]
 * @property {(value: any, connection: SdkConnection) => void} [install] Runs once the client exists.
 * @property {(value: any, connection: SdkConnection) => unknown} [use] Carries out a `use` command.
 */

/** @type {Record<string, Option>} */
export const OPTIONS = {
  ...AUTH_OPTIONS,
};
