title: The DELETE that ends a session has the headers that it needs
since: 2
revisions: 2024-11-05..2025-11-25
transports: [http]
after: [delete]
steps:
  - do: call
  - do: close
  - expect: { http: { method: DELETE, headers: $present } }
