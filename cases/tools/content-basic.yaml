title: Text, an image and embedded resources in one result all reach the application
since: 2
steps:
  - do: call
    as: call
  - reply:
      result:
        content:
          - { type: text, text: "", annotations: { audience: [user, assistant], priority: 0.5 } }
          - { type: image, data: iVBORw0KGgo=, mimeType: image/png }
          - { type: resource, resource: { uri: "proctor://notes", text: A note } }
          - { type: resource, resource: { uri: "proctor://logo", mimeType: application/pdf, blob: JVBERi0+/w== } }
          - { type: text, text: "grüße\u2028世界\n" }
  - await: call
    returns:
      ok:
        content:
          - { type: text, text: "" }
          - { type: image, data: iVBORw0KGgo=, mimeType: image/png }
          - { type: resource, resource: { text: A note } }
          - { type: resource, resource: { blob: JVBERi0+/w== } }
          - { type: text, text: "grüße\u2028世界\n" }
    rule: tools/accepts-legal-results
