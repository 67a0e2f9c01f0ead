title: A call carries the client's version and capabilities
since: 2
revisions: 2026-07-28..
steps:
  - do: call
    as: call
  - expect: { method: tools/call }
