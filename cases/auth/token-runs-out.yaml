title: A token whose expires_in has passed is replaced
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { expires_in: 1 }
  expiresAfter: [0]
steps:
  # No call comes before the pause, since on a busy machine the token may have run out by then too.
  - do: connect
  - pause: 1100ms
  - reach: result
    rule: auth/recovers-from-early-401
