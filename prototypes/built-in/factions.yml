# Hostility is one-way: each faction lists those that it attacks.

- type: npcFaction
  id: Passive

- type: npcFaction
  id: Crew
  friendly: [Defence]

- type: npcFaction
  id: Defence
  hostile: [Xeno, Passive, Grunt, Soldier]
  friendly: [Crew]

- type: npcFaction
  id: Xeno
  hostile: [Crew, Defence, Passive, Grunt, Soldier]

- type: npcFaction
  id: Grunt
  hostile: [Crew, Defence, Passive, Xeno, Soldier]

- type: npcFaction
  id: Soldier
  hostile: [Defence, Passive, Xeno, Grunt]
