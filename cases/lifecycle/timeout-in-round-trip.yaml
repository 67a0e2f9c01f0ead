title: A time limit also holds for the retry of a call
since: 3
revisions: 2026-07-28..
after: [timeout]
steps:
  - do: { request: { timeoutMs: 2000 } }
    as: call
  - ask: []
    state: half done
  - await: call
    returns: { error: $present }
    rule: lifecycle/request-timeouts
