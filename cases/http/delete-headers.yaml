title: The DELETE that ends a session has the headers that it needs
since: 3
revisions: 2024-11-05..2025-11-25
transports: [http]
after: [delete]
steps:
  - do: call
    as: call
  - reply: {}
  - await: call
    returns: { ok: $present }
  - do: close
  # A host may end its session right after the call, before it is told to close.
  - expect: { http: { method: DELETE, headers: $present } }
    since: call
