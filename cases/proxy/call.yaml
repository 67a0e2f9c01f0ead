title: A call's arguments and its whole result get through
since: 2
revisions: 2025-06-18..
client: { proxy: true }
steps:
  - do: { request: { params: { name: add_numbers, arguments: &given { a: 1, b: 2, note: [null, "007", {}] } } } }
    as: call
  - expect: { method: tools/call, params: { arguments: { $exactly: *given } } }
    rule: tools/arguments-as-given
  - reply:
      result: &result
        content:
          - { type: text, text: Grüße, annotations: { audience: [user] } }
          - { type: resource_link, uri: "proctor://notes", name: notes }
        structuredContent: { sum: 3, carry: null }
  - await: call
    returns: { ok: *result }
    rule: proxy/passes-results
