title: A client without roots supplies none when asked in a round trip
revisions: 2026-07-28..
breaks: it asks for roots that were not declared
declares: { roots: $absent }
steps:
  - ask: roots/list
