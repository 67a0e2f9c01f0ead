title: A result that took a round trip is not used again
since: 2
revisions: 2026-07-28..
client: { elicitation: {} }
server:
  results: { resources/read: { ttlMs: 60000 } }
steps:
  - do: { request: { method: resources/read } }
    as: first
  - ask: elicitation/create
    optional: true
  - reply: {}
  - await: first
    returns: { ok: $present }
  - do: { request: { method: resources/read } }
    as: again
    rule: caching/never-mrtr-results
  - reply: { result: { contents: [{ uri: "proctor://notes", text: Changed }] } }
  - await: again
    returns: { ok: { contents: [{ text: Changed }] } }
    rule: caching/never-mrtr-results
