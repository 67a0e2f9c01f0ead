title: A directory's files and subdirectories reach the application
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      files: [{ path: templates/invoice.md }, { path: templates/regional/eu.md }]
steps:
  - do: { request: { method: resources/directory/read, params: { uri: "skill://pdf-processing/templates" } } }
    as: listing
  - await: listing
    returns: { ok: { resources: [{ name: invoice.md }, { name: regional, mimeType: inode/directory }] } }
    rule: skills/entries-reach-application
