title: A server that declares only another extension is not asked for events
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server: { capabilities: { tools: {}, extensions: { example.com/events: {} } } }
steps:
  - { do: { subscribe: { name: mail } }, as: mail }
  - { await: mail, returns: { error: $present }, rule: events/only-if-declared }
