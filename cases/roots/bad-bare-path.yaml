title: A bare path is refused, dropped or turned into a URI
client: { roots: [frontend, { bad: "{path}/app" }] }
steps:
  - ask: roots/list
    optional: true
