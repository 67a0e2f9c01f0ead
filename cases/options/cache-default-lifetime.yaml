title: A default lifetime holds for a result that names none
since: 3
revisions: 2025-11-25
transports: http
client: { options: { cache: { defaultTtlMs: 60000 } } }
steps:
  - do: { request: { method: prompts/list } }
  - offer: { prompts: [{ name: added }] }
  - { do: { request: { method: prompts/list } }, as: again }
  - await: again
    returns: { ok: { prompts: { $not: { $contains: { name: added } } } } }
    rule: options/take-effect
