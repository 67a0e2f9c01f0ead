title: A fresh result for one resource is not given for another
since: 2
revisions: 2026-07-28..
server:
  results: { resources/read: { ttlMs: 60000 } }
steps:
  - do: { request: { method: resources/read } }
  - do: { request: { method: resources/read, params: { uri: "proctor://notes?page=2" } } }
    as: other
    rule: caching/key-is-method-and-params
  - reply: { result: { contents: [{ uri: "proctor://notes?page=2", text: Page two }] } }
  - await: other
    returns: { ok: { contents: [{ text: Page two }] } }
    rule: caching/key-is-method-and-params
