title: A call that is never answered fails when its time is up
slow: true
probe: timeout
steps:
  - do: { request: { timeoutMs: 1000 } }
    as: call
  - pause: 1s
  - await: call
    returns: { error: $present }
    rule: lifecycle/request-timeouts
