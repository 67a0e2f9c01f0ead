title: Tools whose names differ only in punctuation both reach the model
since: 2
client: { model: true }
server:
  tools:
    - { name: notes.read, description: Has a dot in its name., inputSchema: { type: object } }
    - { name: notes_read, description: Has an underscore in its name., inputSchema: { type: object } }
steps:
  - do: call
