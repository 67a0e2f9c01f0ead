title: Roots are served on a POST's stream and on the GET stream
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
client: { roots: [app] }
steps:
  - ask: roots/list
  - ask: roots/list
    alone: true
