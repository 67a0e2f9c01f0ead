title: Given two authorization servers, the client uses one
since: 3
revisions: 2025-06-18..
transports: [http]
auth:
  resourceMetadata: { authorization_servers: ["{issuer}", "{other}"] }
steps:
  - reach: result
    rule: auth/picks-a-listed-server
