title: A root's name is a string or absent, whatever it holds
client:
  roots:
    - { dir: unnamed }
    - { dir: empty, name: "" }
    - { dir: digits, name: "007" }
    - { dir: padded, name: " padded " }
    - { dir: quoted, name: "say \"né\" \\ 世界\nagain" }
steps:
  - ask: roots/list
