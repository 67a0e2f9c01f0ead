title: An answer with every member of its one block reaches the server
since: 3
revisions: 2025-11-25..
transports: http
client:
  sampling:
    result: &result
      role: assistant
      model: small
      stopReason: com.example/filtered
      content:
        type: text
        text: ""
        annotations: { audience: [user, assistant], priority: 0, lastModified: "2026-01-02T03:04:05+01:00" }
        _meta: &meta { com.example/owner: blue }
      _meta: *meta
steps:
  - ask: sampling/createMessage
    answer: { result: *result }
    rule: jsonrpc/answer-as-given
