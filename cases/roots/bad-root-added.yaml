title: A bad root that comes with a change is refused or dropped too
client: { roots: [app] }
steps:
  - do: { set_roots: [app, { bad: "vscode-remote://host/app" }] }
  - ask: roots/list
    optional: true
