title: "A # in a directory's name does not begin a fragment"
client: { roots: ["c#/issue#1"] }
steps:
  - ask: roots/list
