title: A prompt is asked for with its arguments, and all its messages reach the application
since: 2
steps:
  - do: { request: { method: prompts/get, params: { name: greeting, arguments: &given { who: "007" } } } }
    as: getting
  - expect: { method: prompts/get, params: { arguments: { $exactly: *given } } }
    rule: prompts/passed-on-whole
  - reply:
      result:
        messages: &messages
          - { role: user, content: { type: text, text: Describe this. } }
          - { role: user, content: { type: image, data: iVBORw0KGgo=, mimeType: image/png } }
          - { role: assistant, content: { type: resource, resource: { uri: "proctor://notes", text: A note } } }
  - await: getting
    returns: { ok: { messages: *messages } }
    rule: prompts/passed-on-whole
