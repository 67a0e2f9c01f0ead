title: A notification that draws 400 with an error leaves nothing waiting
since: 3
revisions: 2025-11-25
transports: [http]
client: { roots: [app], listChanged: true, errors: true }
server:
  answers:
    acknowledgements:
      notifications/roots/list_changed:
        status: 400
        headers: { content-type: application/json }
        body: '{"jsonrpc":"2.0","error":{"code":-32600,"message":"Not now"}}'
steps:
  - { do: { set_roots: [other] }, as: change }
  - await: change
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, optional: true }
