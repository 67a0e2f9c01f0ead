title: An answer with no values is no failure
since: 2
server:
  capabilities: { tools: {}, resources: {}, completions: {} }
  templates: [{ uriTemplate: "proctor://{id}", name: by id }]
  results: { completion/complete: { completion: { values: [] } } }
steps:
  - do:
      request:
        method: completion/complete
        params: { ref: { type: ref/resource, uri: "proctor://{id}" }, argument: { name: id, value: "" } }
    as: completing
  - await: completing
    returns: { ok: { completion: { values: [] } } }
    rule: completion/copes-with-partial-results
