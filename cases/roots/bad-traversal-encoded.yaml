title: Percent-encoding does not hide a traversal
client: { roots: [frontend, { bad: "{uri}/app/%2E%2e/secrets" }] }
steps:
  - ask: roots/list
    optional: true
