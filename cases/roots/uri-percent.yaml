title: A % in a directory's name is encoded once, and only once
client: { roots: ["100%", "a%20b"] }
steps:
  - ask: roots/list
