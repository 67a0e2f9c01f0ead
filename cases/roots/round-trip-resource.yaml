title: Roots are supplied in a round trip on resources/read
revisions: 2026-07-28..
despite: [roots/list]
client: { roots: [app] }
steps:
  - do: { request: { method: resources/read } }
    as: call
  - ask: roots/list
    state: resource
