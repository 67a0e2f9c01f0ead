title: A notification that is redirected for ever leaves nothing waiting
since: 3
revisions: 2025-11-25
transports: [http]
ends: true
client: { roots: [app], listChanged: true, errors: true }
server:
  answers:
    acknowledgements:
      notifications/roots/list_changed: { status: 307, headers: { location: "?again" } }
steps:
  - { do: { set_roots: [other] }, as: change }
  - await: change
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, optional: true }
