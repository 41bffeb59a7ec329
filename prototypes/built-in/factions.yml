# Hostility is one-way: each faction lists those that it attacks.

- type: npcFaction
  id: Passive

- type: npcFaction
  id: Crew
  friendly: [Defence]

- type: npcFaction
  id: Defence
  hostile: [Xeno, Passive, Grunt]
  friendly: [Crew]

- type: npcFaction
  id: Xeno
  hostile: [Crew, Defence, Passive, Grunt]

- type: npcFaction
  id: Grunt
  hostile: [Crew, Defence, Passive, Xeno]
