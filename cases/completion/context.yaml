title: Arguments that are filled in already go along
since: 2
revisions: 2025-06-18..
server:
  capabilities: { tools: {}, prompts: {}, completions: {} }
  prompts: [{ name: trip, arguments: [{ name: country }, { name: town }] }]
  results: { completion/complete: { completion: { values: [Oslo] } } }
steps:
  - do:
      request:
        method: completion/complete
        params:
          ref: { type: ref/prompt, name: trip }
          argument: { name: town, value: O }
          context: { arguments: { country: Norway } }
    as: completing
  - await: completing
    returns: { ok: $present }
  - expect: { method: completion/complete, params: { context: { arguments: { country: Norway } } } }
    until: completing
    rule: completion/sends-earlier-arguments
