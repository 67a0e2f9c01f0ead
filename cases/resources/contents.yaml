title: Text and binary contents of one resource all reach the application
since: 2
steps:
  - do: { request: { method: resources/read } }
    as: reading
  - reply:
      result:
        contents:
          - { uri: "proctor://notes/a", mimeType: text/markdown, text: "# A" }
          - { uri: "proctor://notes/b", blob: AP8+/w== }
          - { uri: "proctor://notes/c", text: "" }
  - await: reading
    returns: { ok: { contents: [{ text: "# A" }, { blob: AP8+/w== }, { text: "" }] } }
    rule: resources/text-and-blob
