title: Roots are declared on the call and on its retry, and noted as deprecated
revisions: 2026-07-28..
client: { roots: [app], listChanged: true }
steps:
  - do: call
    as: call
  - expect: { method: tools/call }
  - ask: roots/list
  - expect: { method: tools/call }
