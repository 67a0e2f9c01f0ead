title: A listing gives every member of an event type, a page by its cursor, or the error
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/events: { listChanged: true, later: 1 } } }
  eventTypes: [{ name: mail }]
  hold: [events/list, events/list, events/list, events/list]
steps:
  - { do: { request: { method: events/list } }, as: full }
  - { expect: { method: events/list }, as: full-list, until: full }
  - reply:
      result:
        events:
          - <<: &kind { name: mail, delivery: [poll], inputSchema: { type: object }, payloadSchema: { type: object } }
            description: New mail
            delivery: [poll, push, webhook]
            _meta: { example.com/a: 1 }
            later: true
        later: true
    to: full-list
  - { await: full, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
  - { do: { request: { method: events/list, params: { cursor: second } } }, as: page }
  - { expect: { method: events/list }, as: page-list, until: page }
  - { reply: { result: { events: [{ <<: *kind, name: other }] } }, to: page-list }
  - { await: page, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { request: { method: events/list } }, as: forbidden }
  - { expect: { method: events/list }, as: forbidden-list, until: forbidden }
  - { reply: { error: { code: -32024, message: Forbidden, data: { reason: revoked } } }, to: forbidden-list }
  - { await: forbidden, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { request: { method: events/list } }, as: internal }
  - { expect: { method: events/list }, as: internal-list, until: internal }
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: internal-list }
  - { await: internal, returns: *ends, rule: lifecycle/stays-usable }
