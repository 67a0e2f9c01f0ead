title: A call that is never answered ends when its time is up
since: 3
probe: timeout
steps:
  - do: { request: { timeoutMs: 1000 } }
    as: call
  - pause: 1s
  - await: call
    rule: lifecycle/request-timeouts
