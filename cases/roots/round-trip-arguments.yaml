title: A retry repeats arguments that careless code would drop or convert
revisions: 2026-07-28..
client: { roots: [app] }
steps:
  - do:
      request:
        params: { name: add_numbers, arguments: { a: 0, b: -1.5, empty: "", off: false, list: [], text: "1" } }
    as: call
  - ask: roots/list
