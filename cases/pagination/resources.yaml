title: A list of resources in pages is read to its end, or handed over with its cursor
since: 2
server:
  resources: [{ uri: "proctor://more", name: more }]
  pages: [{ items: 1, next: second }]
steps:
  - do: { request: { method: resources/list } }
    rule: pagination/paged-and-unpaged
