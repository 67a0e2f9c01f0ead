title: Zero, negative and large ids come back exactly
revisions: 2024-11-05..2025-11-25
client: { roots: [app] }
steps:
  - ask: { method: roots/list, id: 0 }
  - ask: { method: roots/list, id: -1 }
  - ask: { method: roots/list, id: 4294967301 }
  - ask: { method: roots/list, id: 9007199254740991 }
