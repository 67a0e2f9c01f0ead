title: A cancellation of a request that the client has just answered does no harm
since: 3
breaks: it cancels a request that has been answered, as it would if its cancellation had crossed the answer
revisions: 2024-11-05..2025-11-25
steps:
  - ask: { method: ping, id: crossed }
  - send: { method: notifications/cancelled, params: { requestId: crossed, reason: too late } }
  - ask: ping
    rule: cancellation/survives-races
