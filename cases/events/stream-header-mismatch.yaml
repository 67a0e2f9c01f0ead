title: After a header mismatch the event types are listed again, and the stream is opened with the new header
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server: { eventTypes: [{ name: mail, delivery: [push] }] }
steps:
  - { do: { subscribe: { name: mail, arguments: { region: west } } }, as: mail }
  - { expect: { method: events/stream }, as: first, until: mail }
  - offer:
      eventTypes:
        - name: mail
          delivery: [push]
          inputSchema: { type: object, properties: { region: { type: string, x-mcp-header: Region } } }
  - { reply: &mismatch { status: 400, error: { code: -32020, message: A header is missing } }, to: first }
  - expect: { method: events/stream, http: { headers: { mcp-param-region: { $either: [west, "=?base64?d2VzdA==?="] } } } }
    as: again
    until: mail
    rule: events/relist-after-header-mismatch
  - { reply: { <<: *mismatch, always: true }, to: again }
  - { await: mail, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
