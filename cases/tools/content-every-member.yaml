title: Every member of each kind of content reaches the application
since: 3
revisions: 2025-11-25..
steps:
  - do: call
    as: call
  - reply:
      result: &result
        content:
          - type: text
            text: Dry
            annotations: &notes { audience: [user, assistant], priority: 1, lastModified: "2026-01-02T03:04:05+01:00" }
            _meta: &meta { com.example/owner: blue }
          - { type: image, data: AA==, mimeType: image/png, annotations: *notes, _meta: *meta }
          - { type: audio, data: AA==, mimeType: audio/wav, annotations: *notes, _meta: *meta }
          - type: resource_link
            uri: proctor://notes
            name: notes
            title: Notes
            description: What was noted
            mimeType: text/plain
            size: 0
            icons: [{ src: "data:image/png;base64,AA==", mimeType: image/png, sizes: [48x48], theme: light }]
            annotations: *notes
            _meta: *meta
          - type: resource
            resource: { uri: "proctor://notes", mimeType: text/plain, text: A note, _meta: *meta }
            annotations: *notes
            _meta: *meta
        structuredContent: { rain: 0 }
        _meta: *meta
  - await: call
    returns: { ok: *result }
    rule: jsonrpc/keeps-defined-members
