// The least that takes plain-client.mjs through the exchange of roots/list-one. It prints its URL and checks nothing.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** @type {Record<string, object>} */
const RESULTS = {
  initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "p", version: "1" } },
  "tools/list": { tools: [{ name: "add_numbers", inputSchema: { type: "object" } }] },
};

/** @param {object} message */
const encode = (message) => JSON.stringify({ jsonrpc: "2.0", ...message });

let finishCall = () => {};

const server = createServer(async (request, response) => {
  if (request.method !== "POST") return response.end();
  const { id, method } = Object(await json(request));
  if (method === "tools/call") {
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(`data: ${encode({ id: "roots", method: "roots/list" })}\n\n`);
    finishCall = () => response.end(`data: ${encode({ id, result: { content: [{ type: "text", text: "3" }] } })}\n\n`);
  } else if (method in RESULTS) {
    response.writeHead(200, { "content-type": "application/json", "mcp-session-id": "session" });
    response.end(encode({ id, result: RESULTS[method] }));
  } else {
    response.writeHead(202).end();
    if (id === "roots") finishCall();
  }
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${Object(server.address()).port}/mcp`));
