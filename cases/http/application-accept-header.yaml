title: An Accept header of the application's does not displace the two media types
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true, headers: { Accept: "Text/Plain , application/json" } }
steps:
  # A client may refuse such a header.
  - { do: connect, as: connecting }
  - { await: connecting, returns: { ok: $present }, optional: true }
  - expect: { http: { method: GET, headers: { accept: $present } } }
    optional: true
  - { do: call, as: call }
  - expect: { method: tools/call, http: { headers: { accept: { $contains: text/event-stream } } } }
    rule: http/post-accepts-both
