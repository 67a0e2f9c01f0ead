title: One root is listed while the client's own call is open
probe: roots/list
client: { roots: [app] }
steps:
  - ask: roots/list
