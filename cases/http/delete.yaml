title: Closing the client ends its session with a DELETE
revisions: 2024-11-05..2025-11-25
transports: [http]
probe: delete
since: 2
steps:
  - do: call
  - do: close
  - expect: { http: { method: DELETE } }
    rule: http/delete-ends-session
