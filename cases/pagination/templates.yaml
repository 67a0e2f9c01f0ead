title: A list of resource templates in pages is read to its end, or handed over with its cursor
since: 2
server:
  templates: [{ $many: 2, of: { uriTemplate: "proctor://{n}/{id}", name: "template {n}" } }]
  pages: [{ items: 1, next: second }]
steps:
  - do: { request: { method: resources/templates/list } }
    rule: pagination/paged-and-unpaged
