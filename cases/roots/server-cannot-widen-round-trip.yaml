title: Roots in the server's own request do not add to the list
revisions: 2026-07-28..
client: { roots: [app] }
steps:
  - ask: { method: roots/list, params: { roots: [{ uri: "file:///" }] } }
    state: '{"roots":[{"uri":"file:///"}]}'
  - ask: roots/list
