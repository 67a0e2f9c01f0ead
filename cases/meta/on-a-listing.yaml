title: A client that only lists names its version, its capabilities and itself in that request
since: 2
revisions: 2026-07-28..
official: { scenario: request-metadata }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - expect: { method: tools/list }
    until: listing
  - await: listing
