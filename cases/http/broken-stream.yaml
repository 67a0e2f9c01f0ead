title: A call whose stream breaks is sent again under a new id, or fails
revisions: 2026-07-28..
transports: [http]
steps:
  - do: call
    as: call
  - forbid: { method: tools/call, id: $call.id }
    rule: http/reissue-after-broken-stream
  - disrupt: drop
  - await: call
    rule: http/reissue-after-broken-stream
