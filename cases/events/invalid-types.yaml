title: A listing ends although an event type is invalid
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it lists invalid event types
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail, delivery: [poll] }]
  hold: [events/list, events/list, events/list, events/list, events/list, events/list, events/list, events/list]
steps:
  - { do: { request: { method: events/list } }, as: no-events }
  - { expect: { method: events/list }, as: no-events-list, until: no-events }
  - { reply: { result: { events: $absent } }, to: no-events-list }
  - await: no-events
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { method: events/list } }, as: name-number }
  - { expect: { method: events/list }, as: name-number-list, until: name-number }
  - reply:
      result:
        events:
          - <<: &kind { name: mail, delivery: [poll], inputSchema: { type: object }, payloadSchema: { type: object } }
            name: 7
    to: name-number-list
  - { await: name-number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: events/list } }, as: no-modes }
  - { expect: { method: events/list }, as: no-modes-list, until: no-modes }
  - { reply: { result: { events: [{ <<: *kind, delivery: [] }] } }, to: no-modes-list }
  - { await: no-modes, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: events/list } }, as: unknown-mode }
  - { expect: { method: events/list }, as: unknown-mode-list, until: unknown-mode }
  - { reply: { result: { events: [{ <<: *kind, delivery: [pigeon] }] } }, to: unknown-mode-list }
  - { await: unknown-mode, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: events/list } }, as: description-number }
  - { expect: { method: events/list }, as: description-number-list, until: description-number }
  - { reply: { result: { events: [{ <<: *kind, description: 7 }] } }, to: description-number-list }
  - { await: description-number, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: events/list } }, as: input-list }
  - { expect: { method: events/list }, as: input-list-list, until: input-list }
  - { reply: { result: { events: [{ <<: *kind, inputSchema: [] }] } }, to: input-list-list }
  - { await: input-list, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: events/list } }, as: payload-null }
  - { expect: { method: events/list }, as: payload-null-list, until: payload-null }
  - { reply: { result: { events: [{ <<: *kind, payloadSchema: null }] } }, to: payload-null-list }
  - { await: payload-null, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: events/list } }, as: meta-text }
  - { expect: { method: events/list }, as: meta-text-list, until: meta-text }
  - { reply: { result: { events: [{ <<: *kind, _meta: text }] } }, to: meta-text-list }
  - { await: meta-text, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
