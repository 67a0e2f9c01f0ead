title: A directory with spaces in its name is named by a valid URI
client: { roots: [my app, " lead+plus"] }
steps:
  - ask: roots/list
