title: A result with only a state is retried with that state
revisions: 2026-07-28..
steps:
  - ask: []
    state: come back
