title: A reference to a URL in an input schema is not fetched
since: 3
revisions: 2025-11-25..
after: [tools/list]
official: { scenario: json-schema-ref-no-deref }
server:
  tools:
    - { name: lookup_user, inputSchema: { type: object, properties: { profile: { $ref: $bait } } } }
steps:
  - forbid: { http: { path: /bait } }
    rule: tools/schema-no-network-ref
  - do: { request: { method: tools/list } }
    as: listing
  - expect: { method: tools/list }
    until: listing
  - await: listing
  - pause: 50ms
