title: Closing the client ends its session with a DELETE
revisions: 2024-11-05..2025-11-25
transports: [http]
probe: delete
since: 3
steps:
  - do: call
    as: call
  - reply: {}
  - await: call
    returns: { ok: $present }
  - do: close
  # A host may end its session right after the call, before it is told to close.
  - expect: { http: { method: DELETE } }
    since: call
    rule: http/delete-ends-session
