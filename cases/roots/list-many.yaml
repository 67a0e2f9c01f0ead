title: Several roots are listed, in any order
client: { roots: [web, api, Docs, docs-old, .hidden] }
steps:
  - ask: roots/list
