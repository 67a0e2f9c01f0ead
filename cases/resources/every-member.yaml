title: Every member of a resource and of a template reaches the application
since: 3
revisions: 2025-11-25..
server:
  resources:
    - &resource
      uri: proctor://described
      name: described
      title: A described resource
      description: Has every member.
      mimeType: text/plain
      size: 0
      icons: &icons [{ src: "data:image/png;base64,AA==", mimeType: image/png, sizes: [48x48], theme: light }]
      annotations: &notes { audience: [user, assistant], priority: 1, lastModified: "2026-01-02T03:04:05+01:00" }
      _meta: &meta { com.example/owner: blue }
  templates:
    - &template
      uriTemplate: proctor://described/{part}
      name: parts
      title: Parts
      description: Has every member.
      mimeType: text/plain
      icons: *icons
      annotations: *notes
      _meta: *meta
steps:
  - do: { request: { method: resources/list } }
    as: resources
  - await: resources
    returns: { ok: { resources: [{}, *resource] } }
    rule: jsonrpc/keeps-defined-members
  - do: { request: { method: resources/templates/list } }
    as: templates
  - await: templates
    returns: { ok: { resourceTemplates: [*template] } }
    rule: jsonrpc/keeps-defined-members
  - do: { request: { method: resources/read } }
    as: reading
  - reply:
      result: &result
        contents:
          - { uri: "proctor://notes/a", mimeType: text/plain, text: A note, _meta: *meta }
          - { uri: "proctor://notes/b", mimeType: image/png, blob: AA==, _meta: *meta }
  - await: reading
    returns: { ok: *result }
    rule: jsonrpc/keeps-defined-members
