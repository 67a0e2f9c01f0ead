title: A call that draws an empty 404 outside any session ends
since: 3
revisions: 2025-11-25..
transports: [http]
after: [error-status]
ends: true
client: { errors: true }
server: { habits: [no-session] }
steps:
  - { do: call, as: empty }
  - reply: { status: 404, always: true }
  - await: empty
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
