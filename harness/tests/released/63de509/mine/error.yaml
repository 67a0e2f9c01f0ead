title: An error reaches the application
since: 2
revisions: 2025-11-25..
transports: stdio
steps:
  - { do: call, as: call }
  - reply: { error: { code: -32000, message: refused } }
  - { await: call, returns: { error: $present }, rule: mine/reports-error }
