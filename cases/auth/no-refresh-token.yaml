title: A token response without a refresh token is no obstacle
since: 2
revisions: 2026-07-28
transports: [http]
auth:
  token: { refresh_token: $absent }
steps:
  - reach: result
    rule: auth/works-without-refresh-token
