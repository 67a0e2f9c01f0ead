title: Progress starts a call's time limit anew, but not beyond the total
since: 3
revisions: 2025-11-25
transports: stdio
after: [timeout]
breaks: it reports progress for a call that the client may have given up
steps:
  - { do: { request: { timeoutMs: 1000, progress: true, options: { maxTotalMs: 60000 } } }, as: slow }
  - pause: 550ms
  - send: { method: notifications/progress, params: { progressToken: $slow.params._meta.progressToken, progress: 1 } }
  - pause: 550ms
  - reply: {}
  - { await: slow, returns: { ok: $present }, rule: options/take-effect }
  - { do: { request: { timeoutMs: 60000, progress: true, options: { maxTotalMs: 200 } } }, as: endless }
  - pause: 250ms
  - send: { method: notifications/progress, params: { progressToken: $endless.params._meta.progressToken, progress: 1 } }
  - { await: endless, returns: { error: $present }, rule: options/take-effect }
