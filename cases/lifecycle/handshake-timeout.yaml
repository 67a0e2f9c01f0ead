title: An initialize that is never answered ends when its time is up, and is not cancelled
since: 3
revisions: 2024-11-05..2025-11-25
client: { timeoutMs: 2000 }
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    until: connecting
  - pause: 2s
  - await: connecting
    rule: lifecycle/survives-initialize-timeout
  - pause: 100ms
