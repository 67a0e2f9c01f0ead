title: Resources and templates that are unusual but legal are listed
since: 2
server:
  resources:
    - { uri: "urn:example:report", name: "", size: 5000000000, annotations: { audience: [user], priority: 0 } }
    - { uri: "git+ssh://example/repo.git", name: grüße 世界, mimeType: "text/plain; charset=utf-8", example: 1 }
  templates:
    - { uriTemplate: "proctor://{+path}{?query,tags*}", name: search }
    - { uriTemplate: "proctor://{host}:{port}/{table}", name: table }
steps:
  - do: { request: { method: resources/list } }
    as: resources
  - await: resources
    returns: { ok: { resources: { $all: [{ $contains: { name: "" } }, { $contains: { name: grüße 世界 } }] } } }
    rule: resources/accepts-legal-definitions
  - do: { request: { method: resources/templates/list } }
    as: templates
  - await: templates
    returns:
      ok:
        resourceTemplates:
          $all:
            - $contains: { uriTemplate: "proctor://{+path}{?query,tags*}" }
            - $contains: { uriTemplate: "proctor://{host}:{port}/{table}" }
    rule: resources/accepts-legal-definitions
