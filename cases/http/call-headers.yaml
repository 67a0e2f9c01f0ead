title: A call is posted with the headers that it needs
since: 2
revisions: 2026-07-28..
transports: [http]
steps:
  - do: call
    as: call
  - expect: { method: tools/call, http: { method: $present, headers: $present } }
