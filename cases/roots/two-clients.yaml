title: Two clients in one process each list only their own roots
client: { roots: [alice] }
other: { roots: [bob] }
steps:
  - ask: roots/list
  - ask: roots/list
    other: true
  - ask: roots/list
