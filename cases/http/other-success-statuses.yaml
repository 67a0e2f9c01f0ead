title: A call ends when its response has a status of success other than 200
since: 3
revisions: 2025-11-25
transports: [http]
after: [error-status]
client: { errors: true }
steps:
  - { do: call, as: created }
  - reply: { status: 201, result: {} }
  - await: created
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: last-success, optional: true }
  - reply: { status: 299, result: {} }
  - { await: last-success, returns: *ends, rule: http/error-ends-call }
