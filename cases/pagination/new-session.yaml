title: A new session lists from the start
since: 2
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [pages]
server:
  tools: [{ name: last, inputSchema: { type: object } }]
  pages: [{ items: 1, next: second }]
steps:
  - do: { request: { method: tools/list } }
  - disrupt: expire-session
  - do: { request: { method: tools/list } }
    as: listing
  - expect: { method: initialize }
    until: listing
    optional: true
  - await: listing
