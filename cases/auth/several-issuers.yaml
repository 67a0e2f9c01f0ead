title: Given two authorization servers, the client uses one
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  resourceMetadata: { authorization_servers: ["{issuer}", "{other}"] }
steps:
  - reach: result
    rule: auth/picks-a-listed-server
