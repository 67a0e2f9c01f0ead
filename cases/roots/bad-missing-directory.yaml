title: A directory that does not exist is not listed
client: { roots: [app, { bad: "{uri}/missing" }] }
steps:
  - ask: roots/list
    optional: true
