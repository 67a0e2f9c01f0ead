title: Resource metadata is fetched from wherever the challenge says
since: 3
revisions: 2025-06-18..
transports: [http]
probe: named-metadata
auth:
  resourceMetadataAt: /about/this-server.json
steps:
  - reach: result
    rule: auth/challenge-url-is-used
