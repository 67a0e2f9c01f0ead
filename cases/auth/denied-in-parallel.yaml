title: Calls that wait for one login all end when the user denies it
since: 3
revisions: 2026-07-28
transports: [http]
auth:
  client: [client]
  guardsOnlyCalls: true
  callback: { code: $absent, error: access_denied }
steps:
  - reach: refused-call
    calls: 3
