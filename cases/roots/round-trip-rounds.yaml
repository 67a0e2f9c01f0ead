title: Each round returns its own state, and none after a round that had none
revisions: 2026-07-28..
client: { roots: [app] }
steps:
  - ask: { method: roots/list, id: first }
    state: one
  - ask: { method: roots/list, id: second }
    state: two
  - ask: { method: roots/list, id: third }
