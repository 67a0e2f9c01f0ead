title: A client that refreshes its lists gives the application each one that has changed
since: 3
revisions: 2025-11-25
transports: http
client: { options: { refreshLists: true } }
server:
  capabilities: { tools: { listChanged: true }, prompts: { listChanged: true }, resources: { listChanged: true } }
steps:
  - offer: { tools: [{ name: added, inputSchema: { type: object } }] }
  - send: { method: notifications/tools/list_changed }
  - { do: { use: { option: refreshLists, with: tools } }, as: tools }
  - { await: tools, returns: { ok: { tools: { $contains: { name: added } } } }, rule: options/take-effect }
  - offer: { prompts: [{ name: added }] }
  - send: { method: notifications/prompts/list_changed }
  - { do: { use: { option: refreshLists, with: prompts } }, as: prompts }
  - { await: prompts, returns: { ok: { prompts: { $contains: { name: added } } } }, rule: options/take-effect }
  - offer: { resources: [{ name: added, uri: "proctor://added" }] }
  - send: { method: notifications/resources/list_changed }
  - { do: { use: { option: refreshLists, with: resources } }, as: resources }
  - { await: resources, returns: { ok: { resources: { $contains: { name: added } } } }, rule: options/take-effect }
