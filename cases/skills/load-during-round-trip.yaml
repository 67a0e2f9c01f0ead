title: A skill is loaded while a call waits for the application's input
since: 3
revisions: 2026-07-28..
client: { roots: [app], extensions: [skills] }
server:
  skills: [{ directory: "skill://pdf-processing" }]
steps:
  - do: hold_callbacks
  - do: call
    as: call
  - reply: { result: { resultType: input_required, inputRequests: { held: { method: roots/list } } } }
  - do: { callback: roots/list }
  - do: { read_skill: { directory: "skill://pdf-processing" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: Follow these steps. } } }
    rule: skills/reads-valid-files
  - do: release_callbacks
  - expect: { params: { inputResponses: { held: $present } } }
    as: retry
    until: call
  - reply: {}
    to: retry
  - await: call
    returns: { ok: $present }
