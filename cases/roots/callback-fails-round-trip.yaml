title: A failing roots callback fails the call, and the next call works
revisions: 2026-07-28..
after: [roots/list]
client: { roots: [app] }
steps:
  - do: break_roots
  - do: call
    as: first
  - reply:
      result: { resultType: input_required, inputRequests: { roots: { method: roots/list } } }
  - await: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
