title: Each kind of content reaches the model
since: 2
revisions: 2025-06-18..
client: { model: true }
steps:
  - do: call
    as: call
  - reply:
      result:
        content:
          - { type: text, text: The first block }
          - { type: text, text: The second block }
          - type: image
            mimeType: image/png
            data: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==
          - { type: resource_link, uri: "proctor://linked", name: linked }
          - { type: resource, resource: { uri: "proctor://embedded", mimeType: text/plain, text: An embedded text } }
  - await: call
