title: Resource metadata is fetched from wherever the challenge says
since: 2
revisions: 2025-06-18..
transports: [http]
auth:
  resourceMetadataAt: /about/this-server.json
steps:
  - reach: result
    rule: auth/challenge-url-is-used
