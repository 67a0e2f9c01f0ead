title: The total of a completion, and that there is more, reach the application
since: 3
server:
  capabilities: { tools: {}, resources: {}, completions: {} }
  results: { completion/complete: &result { completion: { values: [Ada, ""], total: 250, hasMore: true } } }
steps:
  - do:
      request:
        method: completion/complete
        params: { ref: { type: ref/resource, uri: "proctor://{name}" }, argument: { name: name, value: "" } }
    as: completing
  - await: completing
    returns: { ok: *result }
    rule: jsonrpc/keeps-defined-members
