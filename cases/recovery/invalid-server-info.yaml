title: Requests end although the name that the server gives in `_meta` is invalid
since: 3
revisions: 2026-07-28..
transports: http
breaks: it introduces itself with a result that does not fit the schema
ends: true
client: { errors: true }
server:
  results:
    server/discover: { _meta: &meta { io.modelcontextprotocol/serverInfo: { name: 1 } } }
    prompts/list: { _meta: *meta }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: prompts/list } }, as: listing, optional: true }
  - { await: listing, returns: *ends, rule: *rule }
