import { Dice } from "../harness/dice.js";

const FILES = 1700;
const BYTES_A_FILE = 2900;
const MOB_FILES = 60;
const MOBS_A_FILE = 6;
const COMPONENTS_OF_A_BASE = 30;
const STEMS = ["Glow", "Rust", "Vent", "Paint", "Cargo", "Spark", "Frost", "Radio", "Seed", "Valve", "Wire", "Ink"];
const ENDINGS = ["Source", "Holder", "Visuals", "Emitter", "Tracker", "Modifier", "Slots", "Sound", "OnUse", "State"];
const KINDS = ["reagent", "reaction", "recipe", "entityTable", "soundCollection", "loadout", "marking", "tile"];

/** The last mob, which gets its brain from a base two files away and its faction from another. */
export const LAST_MOB: string = `Mob${MOB_FILES * MOBS_A_FILE - 1}`;

const BEHAVIOUR = `- type: npcFaction
  id: Vermin
  hostile:
  - Passive

- type: htnCompound
  id: VerminCompound
  branches:
  - tasks:
    - !type:HTNCompoundTask
      task: HuntOrRoam
`;

/** Ids that are also ours, and YAML that another parser lets pass. */
const ODDITIES = `- type: entity
  id: Table
  parent: BaseThing0
  components:
  - type: Climbable
- type: entity
  id: Window
  parent: BaseThing1
  description: Mind the glass.
  description: Mind the glass!
- type: entity
  id: Poster
  parent: BaseThing2
  description: "Two lines, and the second
  is not indented"
  components:
  - type: Sprite
- type: recipe
  id: Soup
  result: !type:Bowl{}
- type: entity
  id: !type:CreateVariants
    values: [PipeLow, PipeHigh]
  parent: !type:CreateVariants
    values: [BaseThing0, BaseThing1]
`;

/** A prototypes folder of the size and shape of Space Station 14's, by path. All its names are made up. */
export function gameFolder(): Map<string, string> {
  const writer = new GameWriter();
  const files = new Map([
    ["NPCs/vermin.yml", BEHAVIOUR],
    ["Entities/Structures/odd ones.yml", ODDITIES],
    ["Entities/Mobs/base.yml", writer.mobBases()],
    ["Entities/Mobs/simple.yml", writer.simpleMob()],
    ["Entities/base.yml", writer.thingBases()],
  ]);
  for (let index = 0; index < MOB_FILES; index++) files.set(`Entities/Mobs/NPCs/mobs${index}.yml`, writer.mobs(index));
  while (files.size < FILES) {
    const isEntities = files.size % 3 > 0;
    const text = writer.fill(() => (isEntities ? writer.thing() : writer.otherKind()));
    const saved = files.size % 7 === 0 ? `\ufeff${text.replaceAll("\n", "\r\n")}` : text;
    files.set(`${isEntities ? "Entities/Objects" : "Catalog"}/set${files.size % 40}/file${files.size}.yml`, saved);
  }
  return files;
}

class GameWriter {
  private readonly dice = new Dice(14);
  private serial = 0;

  fill(entry: () => string): string {
    const length = this.dice.between(0, 2 * BYTES_A_FILE);
    let text = "# Generated: nothing here is any game's own.\n";
    while (text.length < length) text += `${entry()}\n`;
    return text;
  }

  thingBases(): string {
    return Array.from({ length: 20 }, (_, index) => this.entity(`BaseThing${index}`, "abstract: true", 5)).join("\n");
  }

  mobBases(): string {
    const body = "  - type: Body\n    prototype: Animal\n  - type: Fixtures\n";
    const faction = "  - type: NpcFactionMember\n    factions:\n    - Vermin\n";
    return [
      this.entity("BaseMob", "abstract: true", COMPONENTS_OF_A_BASE) + body,
      this.entity("BaseVermin", "abstract: true", 3) + faction,
    ].join("\n");
  }

  simpleMob(): string {
    return `${this.entity("SimpleMob", "abstract: true\n  parent: BaseMob", COMPONENTS_OF_A_BASE)}  - type: HTN
    rootTask:
      task: VerminCompound
    blackboard:
      NavSmash: !type:Bool
        true
      VisionRadius: !type:Single
        14
      AlertSound: !type:SoundPathSpecifier
        path: /Audio/alert.ogg
`;
  }

  mobs(file: number): string {
    const mob = (index: number): string =>
      `${this.entity(`Mob${file * MOBS_A_FILE + index}`, "parent: [ SimpleMob, BaseVermin ]", 8)}  - type: Fixtures
  - type: MeleeWeapon
    ${this.pick(STEMS).toLowerCase()}Effect: Bite
    soundHit:
      path: /Audio/bite.ogg
    damage:
      types:
        Slash: ${5 + index}
`;
    return Array.from({ length: MOBS_A_FILE }, (_, index) => mob(index)).join("\n");
  }

  thing(): string {
    return this.entity(`Thing${this.serial++}`, `parent: BaseThing${this.dice.below(20)}`, 1 + this.dice.below(5));
  }

  otherKind(): string {
    return `- type: ${this.pick(KINDS)}\n  id: Other${this.serial++}\n${this.fields("  ")}${this.fields("  ")}`;
  }

  private entity(id: string, heading: string, components: number): string {
    const names = new Set(
      Array.from({ length: components }, () => this.pick(STEMS) + this.pick(STEMS) + this.pick(ENDINGS)),
    );
    const listed = [...names].map((name) => `  - type: ${name}\n${this.dice.chance(0.7) ? this.fields("    ") : ""}`);
    const description = this.dice.chance(0.03)
      ? ">-\n    It takes two lines\n    to describe."
      : "It's a thing, mostly.";
    return `- type: entity\n  id: ${id}\n  ${heading}\n  description: ${description}\n  components:\n${listed.join("")}`;
  }

  private fields(margin: string): string {
    const name = `${this.pick(STEMS).toLowerCase()}${this.pick(ENDINGS)}`;
    const anchor = `shared${this.serial++}`;
    const text = this.pick([
      `${name} : 0.${this.dice.below(100)} # tuned\noffset: 0,0.4`,
      `sprite: Objects/${name}.rsi\nlayers:\n- state: icon\n  map: [ "enum.Layers.Base" ]\n  color: "#80ff80"`,
      `${name}:\n  shape:\n    !type:Circle\n    radius: 0.35\n  mask:\n  - Small`,
      `${name}:\n- !type:Spawn\n  amounts:\n    0: Few\n    -1: null\n- !type:Vanish { }\n- !type:Beep`,
      `${name}: !type:Selector\n  children: !type:List\n  - id: Thing1\n    weight: 1e-3`,
      `${name}: &${anchor}\n  delay: 2s\nlater: *${anchor}`,
      `${name}: { ${this.dice.chance(0.1) ? "!type:Slot " : ""}left: 1, ёмкость: .5 }`,
    ]);
    return `${text.replace(/^/gm, margin)}\n`;
  }

  private pick(choices: readonly string[]): string {
    return choices[this.dice.below(choices.length)];
  }
}
