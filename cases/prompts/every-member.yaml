title: Every member of a prompt reaches the application
since: 3
revisions: 2025-11-25..
server:
  prompts:
    - &prompt
      name: described
      title: A described prompt
      description: Has every member.
      arguments: [{ name: who, title: Who, description: Whom to greet, required: true }, { name: how }]
      icons: [{ src: "data:image/png;base64,AA==", mimeType: image/png, sizes: [48x48], theme: light }]
      _meta: { com.example/owner: blue }
steps:
  - do: { request: { method: prompts/list } }
    as: listing
  - await: listing
    returns: { ok: { prompts: [{}, {}, *prompt] } }
    rule: jsonrpc/keeps-defined-members
  - do: { request: { method: prompts/get } }
    as: getting
  - reply:
      result: &result
        description: A greeting
        messages:
          - { role: user, content: { type: audio, data: AA==, mimeType: audio/wav } }
          - { role: assistant, content: { type: resource_link, uri: "proctor://notes", name: notes } }
  - await: getting
    returns: { ok: *result }
    rule: jsonrpc/keeps-defined-members
