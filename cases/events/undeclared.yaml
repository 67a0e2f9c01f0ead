title: A server that has not declared Events is not asked for any
since: 3
revisions: 2026-07-28..
client: { extensions: [events] }
steps:
  - do: { subscribe: { name: mail.received } }
    as: subscription
  - await: subscription
