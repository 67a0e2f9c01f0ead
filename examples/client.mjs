// An MCP client with one root. Usage: node client.mjs URL|PROGRAM|CONFIG.json [DIRECTORY]
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [target, directory = "."] = process.argv.slice(2);
const [server] = target.endsWith(".json")
  ? Object.values(JSON.parse(readFileSync(target, "utf8")).mcpServers)
  : [target.startsWith("http") ? { url: target } : { command: target }];
const client = new Client({ name: "example", version: "1.0.0" }, { versionNegotiation: { mode: "auto" } });
client.registerCapabilities({ roots: {} });
client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(directory).href }] }));
const transport = server.url
  ? new StreamableHTTPClientTransport(new URL(server.url))
  : new StdioClientTransport(server);
await client.connect(transport);
console.log(await client.callTool({ name: "add_numbers", arguments: { a: 1, b: 2 } }));
if (transport instanceof StreamableHTTPClientTransport) await transport.terminateSession();
await client.close();
