title: A call that draws 404 outside any session ends
since: 3
revisions: 2025-11-25..
transports: [http]
after: [error-status]
ends: true
client: { errors: true }
server: { habits: [no-session] }
steps:
  - { do: call, as: with-error }
  - reply: { status: 404, error: { code: -32601, message: No such method }, always: true }
  - await: with-error
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
