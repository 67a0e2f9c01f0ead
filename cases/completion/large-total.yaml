title: A total beyond 32 bits reaches the application
since: 3
server:
  capabilities: { tools: {}, prompts: {}, completions: {} }
  results: { completion/complete: &result { completion: { values: [Ada], total: 4294967301 } } }
steps:
  - do:
      request:
        method: completion/complete
        params: { ref: { type: ref/prompt, name: greeting }, argument: { name: who, value: A } }
    as: completing
  - await: completing
    returns: { ok: *result }
    rule: jsonrpc/keeps-defined-members
