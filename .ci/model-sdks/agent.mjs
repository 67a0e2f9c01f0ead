// An agent on one model maker's own SDK. The fake model is right if the SDK takes its answers, and it takes the SDK's requests.
// usage: agent.mjs API whole|streamed MODEL-URL MCP-URL REPORT-FILE

import { writeFileSync } from "node:fs";

import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import OpenAI from "openai";

const [api, form, modelUrl, mcpUrl, reportFile] = process.argv.slice(2);
const streamed = form === "streamed";
const apiKey = "unused";
const model = "any";
const prompt = "Go ahead.";

const client = new Client({ name: `agent-${api}`, version: "0" });
await client.connect(new StreamableHTTPClientTransport(new URL(mcpUrl)));
const { tools } = await client.listTools();
const system = client.getInstructions() ?? "";

/** @param {string} name @param {any} input @returns {Promise<string>} */
async function call(name, input) {
  const { content } = await client.callTool({ name, arguments: input });
  return content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
}

async function openaiChat() {
  const { completions } = new OpenAI({ apiKey, baseURL: `${modelUrl}/v1` }).chat;
  /** @type {OpenAI.ChatCompletionCreateParamsNonStreaming & { stream?: undefined }} */
  const request = {
    model,
    messages: [
      { role: "system", content: system },
      { role: "user", content: prompt },
    ],
    tools: tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name, description, parameters: inputSchema },
    })),
  };
  for (;;) {
    const completion = await (streamed
      ? completions.stream(request).finalChatCompletion()
      : completions.create(request));
    const { message } = completion.choices[0];
    const asked = message.tool_calls?.[0];
    if (asked?.type !== "function") return message.content;
    const content = await call(asked.function.name, JSON.parse(asked.function.arguments));
    request.messages.push(message, { role: "tool", tool_call_id: asked.id, content });
  }
}

async function openaiResponses() {
  const { responses } = new OpenAI({ apiKey, baseURL: `${modelUrl}/v1` });
  /** @type {OpenAI.Responses.ResponseCreateParamsNonStreaming & { stream?: undefined }} */
  const request = {
    model,
    instructions: system,
    input: prompt,
    tools: tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      name,
      description,
      parameters: inputSchema,
      strict: false,
    })),
  };
  for (;;) {
    const response = await (streamed ? responses.stream(request).finalResponse() : responses.create(request));
    const [item] = response.output;
    if (item.type !== "function_call") return response.output_text;
    // This API lets a client leave the earlier messages out.
    request.previous_response_id = response.id;
    const output = await call(item.name, JSON.parse(item.arguments));
    request.input = [{ type: "function_call_output", call_id: item.call_id, output }];
  }
}

async function anthropicMessages() {
  const { messages } = new Anthropic({ apiKey, baseURL: modelUrl });
  /** @type {Anthropic.MessageParam[]} */
  const history = [{ role: "user", content: prompt }];
  const request = {
    model,
    system,
    messages: history,
    max_tokens: 100,
    tools: tools.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema })),
  };
  if (!((await messages.countTokens({ model, messages: history })).input_tokens > 0)) throw new Error("no token count");
  for (;;) {
    const message = await (streamed ? messages.stream(request).finalMessage() : messages.create(request));
    const [block] = message.content;
    if (block.type !== "tool_use") return block.type === "text" && message.stop_reason === "end_turn" && block.text;
    const content = await call(block.name, block.input);
    history.push({ role: "assistant", content: [block] });
    history.push({ role: "user", content: [{ type: "tool_result", tool_use_id: block.id, content }] });
  }
}

async function gemini() {
  const { chats, models } = new GoogleGenAI({ apiKey, httpOptions: { baseUrl: modelUrl } });
  const functionDeclarations = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parametersJsonSchema: inputSchema,
  }));
  const chat = chats.create({ model, config: { systemInstruction: system, tools: [{ functionDeclarations }] } });
  if (!(await models.countTokens({ model, contents: prompt })).totalTokens) throw new Error("no token count");
  /** @type {import("@google/genai").PartUnion} */
  let message = prompt;
  for (;;) {
    /** @type {import("@google/genai").GenerateContentResponse | undefined} */
    let response;
    if (streamed) for await (response of await chat.sendMessageStream({ message }));
    else response = await chat.sendMessage({ message });
    /** @type {import("@google/genai").FunctionCall | undefined} */
    const asked = response?.functionCalls?.[0];
    if (!asked?.name) return response?.text;
    const output = await call(asked.name, asked.args);
    message = { functionResponse: { id: asked.id, name: asked.name, response: { output } } };
  }
}

/** @type {Record<string, () => Promise<unknown>>} */
const agents = {
  "openai-chat": openaiChat,
  "openai-responses": openaiResponses,
  "anthropic-messages": anthropicMessages,
  gemini,
};
writeFileSync(reportFile, `${await agents[api]()}\n`, { flag: "a" });
await client.close();
