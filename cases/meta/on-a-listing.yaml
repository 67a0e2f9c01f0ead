title: A client names its version, its capabilities and itself, and tries again when a version that it has is supported
since: 3
revisions: 2026-07-28..
breaks: it refuses the first request's version, and lists that version as supported
official: { scenario: request-metadata }
server:
  answers:
    first:
      status: 400
      error: { code: -32022, message: Unsupported protocol version, data: { supported: [2026-07-28], requested: 2026-07-28 } }
steps:
  - do: connect
    optional: true
  - do: { request: { method: tools/list } }
    as: listing
  - expect: { method: tools/list }
    until: listing
  - await: listing
