title: A call that is answered within its time limit succeeds
since: 3
after: [timeout]
steps:
  - do: { request: { timeoutMs: 60000 } }
    as: call
  - pause: 300ms
  - reply: {}
  - await: call
    returns: { ok: $present }
    rule: lifecycle/request-timeouts
