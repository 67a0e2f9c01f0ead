title: A host that lists skills reads none of their files before its model asks for one
since: 3
revisions: 2026-07-28..
probe: skills
client: { model: true, extensions: [skills] }
server:
  skills:
    - directory: skill://pdf-processing
      files: [{ path: references/FORMS.md, text: Fill in each form. }]
steps:
  - forbid: { method: resources/read }
    rule: skills/no-prefetch
  - do: connect
    as: connecting
  - do: call
    as: call
  - reply: {}
  - expect: { method: skills/list }
    since: connecting
    until: call
  - await: call
    returns: { ok: $present }
