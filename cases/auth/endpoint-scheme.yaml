title: A URL with a made-up scheme is not handed to the browser
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The authorization endpoint is no web address
auth:
  serverMetadata: { authorization_endpoint: "proctor-test://issuer/authorize" }
steps:
  - reach: server-metadata
