title: Asking a server for what it lacks ends in an orderly failure
revisions: 2024-11-05..2025-11-25
server: { capabilities: { tools: {} } }
steps:
  - do: { request: { method: prompts/get } }
    as: call
    optional: true
  - reply: { error: { code: -32601, message: Method not found }, always: true }
  - await: call
    returns: { error: $present }
    rule: lifecycle/survives-missing-capability
