title: A library sorts tools by who may call them
since: 3
revisions: 2025-06-18..
client: { extensions: [apps] }
server:
  tools:
    - { name: show_chart, inputSchema: { type: object }, _meta: { ui: { visibility: [model, app] } } }
    - { name: refresh_chart, inputSchema: { type: object }, _meta: { ui: { visibility: [app] } } }
    - { name: explain_chart, inputSchema: { type: object }, _meta: { ui: { visibility: [model] } } }
steps:
  - do: split_tools
    as: sorting
  - await: sorting
    returns:
      ok:
        model: [add_numbers, show_chart, explain_chart]
        app: { $all: [{ $contains: show_chart }, { $contains: refresh_chart }, { $not: { $contains: explain_chart } }] }
    rule: apps/page-only-tool-is-hidden
