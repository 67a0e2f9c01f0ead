title: The application can have the server discovered again
since: 3
revisions: 2026-07-28..
transports: http
steps:
  - do: call
  - offer: { results: { server/discover: { instructions: Be briefer. } } }
  - { do: { use: { option: rediscover } }, as: again }
  - { await: again, returns: { ok: { instructions: Be briefer. } }, rule: options/take-effect }
