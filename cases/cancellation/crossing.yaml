title: A cancellation of a request that the client has just answered does no harm
revisions: 2024-11-05..2025-11-25
steps:
  - ask: { method: ping, id: crossed }
  - send: { method: notifications/cancelled, params: { requestId: crossed, reason: too late } }
  - ask: ping
    rule: cancellation/survives-races
