title: A tool that is added during a prompt reaches the model
since: 2
revisions: 2024-11-05..2025-11-25
client: { model: true }
server: { capabilities: { tools: { listChanged: true }, prompts: {}, resources: {} } }
steps:
  - do: call
    as: call
  - offer: { tools: [{ name: added_later, description: Was not there at first., inputSchema: { type: object } }] }
  - send: { method: notifications/tools/list_changed }
  # A host may list again a little later, or only when it next goes to its model.
  - pause: 1s
  - reply: {}
  - await: call
  - do: call
  - do: { request: { params: { name: added_later, arguments: {} } } }
    rule: host/changed-list-reaches-model
