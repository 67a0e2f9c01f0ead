title: A ? in a directory's name does not begin a query
client: { roots: ["why?not"] }
steps:
  - ask: roots/list
