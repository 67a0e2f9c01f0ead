title: Audio in a result reaches the application
since: 2
revisions: 2025-03-26..
steps:
  - do: call
    as: call
  - reply: { result: { content: &content [{ type: audio, data: UklGRg==, mimeType: audio/wav }] } }
  - await: call
    returns: { ok: { content: *content } }
    rule: tools/accepts-legal-results
