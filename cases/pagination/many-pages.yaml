title: A listing of very many pages ends, with its items or with an error
since: 3
revisions: 2025-11-25
transports: http
client: { errors: true }
server:
  resources: [{ $many: 64, of: { name: "note_{n}", uri: "proctor://{n}" } }]
  pages:
    [{ items: 1, next: p2 }, { items: 1, next: p3 }, { items: 1, next: p4 }, { items: 1, next: p5 },
     { items: 1, next: p6 }, { items: 1, next: p7 }, { items: 1, next: p8 }, { items: 1, next: p9 },
     { items: 1, next: p10 }, { items: 1, next: p11 }, { items: 1, next: p12 }, { items: 1, next: p13 },
     { items: 1, next: p14 }, { items: 1, next: p15 }, { items: 1, next: p16 }, { items: 1, next: p17 },
     { items: 1, next: p18 }, { items: 1, next: p19 }, { items: 1, next: p20 }, { items: 1, next: p21 },
     { items: 1, next: p22 }, { items: 1, next: p23 }, { items: 1, next: p24 }, { items: 1, next: p25 },
     { items: 1, next: p26 }, { items: 1, next: p27 }, { items: 1, next: p28 }, { items: 1, next: p29 },
     { items: 1, next: p30 }, { items: 1, next: p31 }, { items: 1, next: p32 }, { items: 1, next: p33 },
     { items: 1, next: p34 }, { items: 1, next: p35 }, { items: 1, next: p36 }, { items: 1, next: p37 },
     { items: 1, next: p38 }, { items: 1, next: p39 }, { items: 1, next: p40 }, { items: 1, next: p41 },
     { items: 1, next: p42 }, { items: 1, next: p43 }, { items: 1, next: p44 }, { items: 1, next: p45 },
     { items: 1, next: p46 }, { items: 1, next: p47 }, { items: 1, next: p48 }, { items: 1, next: p49 },
     { items: 1, next: p50 }, { items: 1, next: p51 }, { items: 1, next: p52 }, { items: 1, next: p53 },
     { items: 1, next: p54 }, { items: 1, next: p55 }, { items: 1, next: p56 }, { items: 1, next: p57 },
     { items: 1, next: p58 }, { items: 1, next: p59 }, { items: 1, next: p60 }, { items: 1, next: p61 },
     { items: 1, next: p62 }, { items: 1, next: p63 }, { items: 1, next: p64 }, { items: 1, next: p65 }]
steps:
  - { do: { request: { method: resources/list } }, as: listing }
  - await: listing
    returns: { $either: [{ ok: $present }, { error: $present }] }
    within: startup-timeout
    rule: lifecycle/stays-usable
