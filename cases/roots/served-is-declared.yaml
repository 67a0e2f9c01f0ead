title: A client that was given roots serves them only if it declares them
breaks: it asks for roots whether or not that was declared
client: { roots: [{ dir: frontend, name: frontend }] }
steps:
  - ask: roots/list
