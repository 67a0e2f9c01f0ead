title: A request to visit a URL reaches the application with its message
since: 3
revisions: 2025-11-25..
transports: http
client: { elicitation: { modes: [url], action: decline } }
steps:
  - ask:
      method: elicitation/create
      params: { mode: url, elicitationId: a, url: $bait, message: Sign in., _meta: { com.example/owner: blue }, later: 1 }
  - { do: { callback: elicitation/create }, as: given }
  - await: given
    returns: { ok: { params: { mode: url, url: $bait, message: Sign in. } } }
    rule: &rule jsonrpc/request-reaches-callback
