title: A refused registration ends in an error that says why
since: 2
revisions: 2026-07-28
transports: [http]
auth:
  registration: { error: invalid_redirect_uri, error_description: This server takes no loopback redirect. }
steps:
  - reach: registration
    rule: auth/survives-refused-registration
