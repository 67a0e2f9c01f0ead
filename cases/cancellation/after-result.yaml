title: A call whose result the application has is not cancelled
since: 2
steps:
  - do: call
    as: call
  - reply: {}
  - await: call
    returns: { ok: $present }
  - forbid: { method: notifications/cancelled }
    rule: cancellation/only-in-flight
  - do: { cancel: call }
  - pause: 100ms
