# The extension sets no limit. The snapshot shows whether the client has one.
title: Listing ends when skills or a directory come in about a hundred pages
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills], errors: true }
server:
  pages: [
    { items: 0, next: p1 }, { items: 0, next: p2 }, { items: 0, next: p3 }, { items: 0, next: p4 },
    { items: 0, next: p5 }, { items: 0, next: p6 }, { items: 0, next: p7 }, { items: 0, next: p8 },
    { items: 0, next: p9 }, { items: 0, next: p10 }, { items: 0, next: p11 }, { items: 0, next: p12 },
    { items: 0, next: p13 }, { items: 0, next: p14 }, { items: 0, next: p15 }, { items: 0, next: p16 },
    { items: 0, next: p17 }, { items: 0, next: p18 }, { items: 0, next: p19 }, { items: 0, next: p20 },
    { items: 0, next: p21 }, { items: 0, next: p22 }, { items: 0, next: p23 }, { items: 0, next: p24 },
    { items: 0, next: p25 }, { items: 0, next: p26 }, { items: 0, next: p27 }, { items: 0, next: p28 },
    { items: 0, next: p29 }, { items: 0, next: p30 }, { items: 0, next: p31 }, { items: 0, next: p32 },
    { items: 0, next: p33 }, { items: 0, next: p34 }, { items: 0, next: p35 }, { items: 0, next: p36 },
    { items: 0, next: p37 }, { items: 0, next: p38 }, { items: 0, next: p39 }, { items: 0, next: p40 },
    { items: 0, next: p41 }, { items: 0, next: p42 }, { items: 0, next: p43 }, { items: 0, next: p44 },
    { items: 0, next: p45 }, { items: 0, next: p46 }, { items: 0, next: p47 }, { items: 0, next: p48 },
    { items: 0, next: p49 }, { items: 0, next: p50 }, { items: 0, next: p51 }, { items: 0, next: p52 },
    { items: 0, next: p53 }, { items: 0, next: p54 }, { items: 0, next: p55 }, { items: 0, next: p56 },
    { items: 0, next: p57 }, { items: 0, next: p58 }, { items: 0, next: p59 }, { items: 0, next: p60 },
    { items: 0, next: p61 }, { items: 0, next: p62 }, { items: 0, next: p63 }, { items: 0, next: p64 },
    { items: 0, next: p65 }, { items: 0, next: p66 }, { items: 0, next: p67 }, { items: 0, next: p68 },
    { items: 0, next: p69 }, { items: 0, next: p70 }, { items: 0, next: p71 }, { items: 0, next: p72 },
    { items: 0, next: p73 }, { items: 0, next: p74 }, { items: 0, next: p75 }, { items: 0, next: p76 },
    { items: 0, next: p77 }, { items: 0, next: p78 }, { items: 0, next: p79 }, { items: 0, next: p80 },
    { items: 0, next: p81 }, { items: 0, next: p82 }, { items: 0, next: p83 }, { items: 0, next: p84 },
    { items: 0, next: p85 }, { items: 0, next: p86 }, { items: 0, next: p87 }, { items: 0, next: p88 },
    { items: 0, next: p89 }, { items: 0, next: p90 }, { items: 0, next: p91 }, { items: 0, next: p92 },
    { items: 0, next: p93 }, { items: 0, next: p94 }, { items: 0, next: p95 }, { items: 0, next: p96 },
    { items: 0, next: p97 }, { items: 0, next: p98 }, { items: 0, next: p99 }, { items: 0, next: p100 },
  ]
  skills:
    - { directory: "skill://forms" }
steps:
  - { do: { request: { method: skills/list } }, as: all }
  - await: all
    within: 30s
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { do: { request: { method: skills/list, params: { cursor: p1 } } }, as: all-but-one }
  - { await: all-but-one, within: 30s, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { request: { method: resources/directory/read, params: { uri: "skill://forms" } } }, as: directory }
  - { await: directory, within: 30s, returns: *ends, rule: lifecycle/stays-usable }
