title: A token that runs out without a refresh token leads to a new login
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { refresh_token: $absent }
  expiresAfter: [1]
steps:
  - reach: result
  - reach: result
    rule: auth/recovers-from-early-401
