title: Structured content may be a list, a number, false or null
since: 2
revisions: 2026-07-28..
steps:
  - do: call
    as: list
  - reply: { result: { structuredContent: [1, 2] } }
  - await: list
    returns: { ok: { structuredContent: [1, 2] } }
    rule: tools/structured-content-any-json
  - do: call
    as: number
  - reply: { result: { structuredContent: 0 } }
  - await: number
    returns: { ok: { structuredContent: 0 } }
    rule: tools/structured-content-any-json
  - do: call
    as: boolean
  - reply: { result: { structuredContent: false } }
  - await: boolean
    returns: { ok: { structuredContent: false } }
    rule: tools/structured-content-any-json
  # Many languages cannot tell a null member from a missing one.
  - do: call
    as: nothing
  - reply: { result: { structuredContent: null } }
  - await: nothing
    returns: { ok: $present }
    rule: tools/structured-content-any-json
