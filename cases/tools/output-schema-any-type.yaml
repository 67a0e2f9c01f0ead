title: A tool whose output is no object is listed
since: 2
revisions: 2026-07-28..
after: [tools/list]
server:
  tools:
    - { name: primes, inputSchema: { type: object }, outputSchema: { type: array, items: { type: integer } } }
    - { name: maybe, inputSchema: { type: object }, outputSchema: { anyOf: [{ type: string }, { type: "null" }] } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $all: [{ $contains: { name: primes } }, { $contains: { name: maybe } }] } } }
    rule: tools/output-schema-any-type
