title: A root that climbs out of its directory is refused, dropped or normalised
client: { roots: [frontend, { bad: "{uri}/app/../secrets" }] }
steps:
  - ask: roots/list
    optional: true
