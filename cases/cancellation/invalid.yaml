title: Cancellations that are malformed or name nothing have no effect
breaks: it sends invalid cancellations
steps:
  - do: call
    as: call
  - send: { method: notifications/cancelled, params: { requestId: nobody } }
  - send: { method: notifications/cancelled, params: {} }
  - reply: {}
  - await: call
    returns: { ok: $present }
    rule: cancellation/ignores-invalid
