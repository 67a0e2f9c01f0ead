title: A call ends when it draws a redirect that would turn its POST into a GET
since: 3
revisions: 2025-11-25
transports: [http]
after: [error-status]
ends: true
client: { errors: true }
steps:
  - { do: call, as: moved }
  - reply: { status: 301, headers: { location: "moved" } }
  - await: moved
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: found, optional: true }
  - reply: { status: 302, headers: { location: "found?key=secret" } }
  - { await: found, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: see-other, optional: true }
  - reply: { status: 303, headers: { location: "other#part" } }
  - { await: see-other, returns: *ends, rule: http/error-ends-call }
