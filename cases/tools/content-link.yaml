title: A link to a resource in a result reaches the application
since: 2
revisions: 2025-06-18..
steps:
  - do: call
    as: call
  - reply:
      result: { content: &content [{ type: text, text: See }, { type: resource_link, uri: "proctor://notes", name: notes }] }
  - await: call
    returns: { ok: { content: *content } }
    rule: tools/accepts-legal-results
