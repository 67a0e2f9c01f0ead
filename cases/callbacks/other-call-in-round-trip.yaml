title: Another call gets its result while the application is working on the input of the first
since: 3
revisions: 2026-07-28..
after: [roots/list, overlap]
client: { roots: [app] }
steps:
  - do: hold_callbacks
  - do: call
    as: call
  - reply: { result: { resultType: input_required, inputRequests: { where: { method: roots/list, params: {} } } } }
  - do: { callback: roots/list }
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    rule: jsonrpc/works-during-callback
  - do: release_callbacks
  - await: call
    returns: { ok: $present }
    rule: jsonrpc/works-during-callback
