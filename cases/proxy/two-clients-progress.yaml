title: Two applications use one progress token, and each hears only of its own call
since: 3
revisions: ..2025-11-25
after: [shared-proxy]
client: { proxy: true, notifications: true }
other: { sameProxy: true, notifications: true }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 1, b: 2 }, _meta: { progressToken: 1 } } } }
    as: first
  - send:
      method: notifications/progress
      params: { progressToken: $first.params._meta.progressToken, progress: 1 }
    to: first
  - do: { notification: notifications/progress }
    as: report-1
  - await: report-1
    returns: { ok: { params: { progress: 1 } } }
    rule: proxy/passes-progress
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 }, _meta: { progressToken: 1 } } } }
    as: second
    other: true
  - send:
      method: notifications/progress
      params: { progressToken: $second.params._meta.progressToken, progress: 2 }
    to: second
  - do: { notification: notifications/progress }
    as: report-2
    other: true
  - await: report-2
    other: true
    returns: { ok: { params: { progress: 2 } } }
    rule: proxy/keeps-clients-apart
  - send:
      method: notifications/progress
      params: { progressToken: $first.params._meta.progressToken, progress: 3 }
    to: first
  - do: { notification: notifications/progress }
    as: report-3
  - await: report-3
    returns: { ok: { params: { progress: 3 } } }
    rule: proxy/keeps-clients-apart
