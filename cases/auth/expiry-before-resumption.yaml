title: A GET that resumes a stream keeps its Last-Event-ID when it is sent again after a 401
since: 3
revisions: 2025-11-25
transports: [http]
server: { habits: [priming, no-get], retryMs: 5 }
auth: {}
steps:
  - reach: result
  - do: call
    as: call
  - disrupt: expire-tokens
  - disrupt: drop
  - reply: {}
  - await: call
    returns: { ok: $present }
    rule: http/reconnects-after-server-close
