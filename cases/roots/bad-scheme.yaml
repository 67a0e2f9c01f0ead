title: A root with another scheme is refused or dropped
client: { roots: [app, { bad: "https://example.com/app" }] }
steps:
  - ask: roots/list
    optional: true
