title: A client with no roots gives an empty list
client: { roots: [] }
steps:
  - ask: roots/list
