title: Several messages in one write are each read
revisions: 2024-11-05..2025-11-25
transports: [stdio]
steps:
  - ask: [ping, ping, ping]
    rule: stdio/reads-by-line
