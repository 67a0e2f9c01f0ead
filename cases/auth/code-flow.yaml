title: After a 401 the client finds the authorization server, registers, authorizes with PKCE and uses its token
since: 2
revisions: 2025-03-26..
transports: [http]
probe: auth
official: { scenario: auth/metadata-default }
auth: {}
steps:
  - reach: result
    rule: auth/acts-on-401
