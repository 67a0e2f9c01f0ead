title: A private result is not given to a client with other credentials
since: 2
revisions: 2026-07-28..
transports: [http]
client: { headers: { Authorization: Bearer first-user } }
other: { headers: { Authorization: Bearer second-user } }
server:
  results: { resources/read: { ttlMs: 60000, cacheScope: private } }
steps:
  - do: { request: { method: resources/read } }
  - do: { request: { method: resources/read } }
    other: true
    rule: caching/private-not-shared
