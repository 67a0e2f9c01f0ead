title: An answer with only some of the values reaches the application
since: 2
server:
  capabilities: { tools: {}, prompts: {}, completions: {} }
  results: { completion/complete: { completion: { values: [Ada], total: 250, hasMore: true } } }
steps:
  - do: { request: { method: completion/complete } }
    as: completing
  - await: completing
    returns: { ok: { completion: { values: [Ada] } } }
    rule: completion/copes-with-partial-results
