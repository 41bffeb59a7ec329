import { Navigation } from "@populace/navigation";
import { layoutOf } from "@populace/simulation";
import { describe, expect, test } from "vitest";
import { room } from "../simulate.fixture.js";
import { climber, DROP, LADDER, tower } from "./links.fixture.js";

const linksOf = ({ world }) => world.use(Navigation).graph.portals;
const ann = [climber("ann", [2.5, 5.5, 0])];
const getsUpstairs = (sim) => sim.run("goto ann 2.5 8.5 3").after(8).outcomes("ann").at(-1) === "arrived";

describe("a world file's links", () => {
  const [low, high, across] = [
    [2.5, 2.5, 0],
    [3.5, 2.5, 3],
    [11.5, 2.5, 0],
  ];

  test.each([
    [{ from: low, to: high, needs: "climb" }, "ladder", 2.22],
    [{ from: high, to: low, oneWay: true }, "drop", 0.78],
    [{ from: low, to: across, needs: "jump" }, "jump", 2],
    [{ from: low, to: across, needs: "swim" }, "swim", 2],
    [{ from: low, to: high, kind: "lift" }, "lift", 0.7],
    [{ from: low, to: [2.6, 2.5, 0] }, "link", 0.2],
  ])("%j is a %s of %d s", (link, kind, seconds) => {
    expect(linksOf(tower([link], []))).toMatchObject([{ id: "link1", isLink: true, kind, seconds, capacity: 1 }]);
  });

  test.each([
    [{ from: [2.5, 2.5] }, "(2.5, 2.5) is ambiguous: there are floors at z = 0, 3"],
    [{ to: [0.5, 0.5, 3] }, "(0.5, 0.5, 3) is in a wall"],
    [{ to: [40, 2, 0] }, "(40, 2) is off the floor"],
    [{ to: [2.5, 2.5, 9] }, "has no floor within 2 m of its height"],
    [{ to: LADDER.from }, "both ends of this link are the same place"],
    [{ needs: "clim" }, "climb"],
    [{ seconds: -1 }, "seconds"],
    [{ capacity: 0.5 }, "capacity"],
    [{ oneway: true }, "oneWay"],
    [{ id: "drop" }, 'two portals or links are called "drop"'],
  ])("%j is an error", (change, message) => {
    expect(() => tower([DROP, { ...LADDER, ...change }], [])).toThrow(message);
  });
});

describe("while it runs", () => {
  test("commands add, change, close and remove a link", () => {
    const sim = tower([], ann);
    expect(sim.run("link up 4.5 5.5 0 5.5 5.5 3 needs=swim oneWay seconds=0.5 kind=3").reply.text).toBe(
      "up is a one-way 3 of 0.5 s",
    );
    expect(getsUpstairs(sim)).toBe(false);
    expect(getsUpstairs(sim.run("undock up").run("link up needs=climb"))).toBe(false);
    expect(linksOf(sim)).toMatchObject([{ oneWay: true, seconds: 0.5, docked: false }]);
    expect(getsUpstairs(sim.run("dock up"))).toBe(true);
    expect(linksOf(sim.run("unlink up"))).toEqual([]);
  });

  test.each([
    ["link new", 'the link "new" needs both "from" and "to"'],
    ["link ladder 1 2 3 4 5", "a link's ends are 4 numbers, or 6 with heights, not 5"],
    ["link ladder 2.5 2.5 3.5 3.5", "is ambiguous"],
    ["link ladder second=2", 'did you mean "seconds"'],
    ["link ladder seconds=soon", 'seconds cannot be "soon"'],
    ["link ladder capacity", 'capacity cannot be "true"'],
    ["link hatch seconds=1", '"hatch" is a portal, and not a link'],
    ["unlink hatch", 'no link is called "hatch"'],
  ])("`%s` is refused, and changes nothing", (line, message) => {
    const sim = tower([LADDER], [], { world: { portals: [{ id: "hatch", from: DROP.from, to: DROP.to }] } });
    const before = structuredClone(linksOf(sim));
    expect(() => sim.run(line)).toThrow(message);
    expect(linksOf(sim)).toEqual(before);
  });

  test("a host does the same, and saying a link again changes nothing", () => {
    const sim = tower([], ann);
    expect(sim.simulation.update({ links: [LADDER] })).toEqual([]);
    const [link] = linksOf(sim);
    expect(sim.simulation.update({ links: [LADDER, { id: "ladder", docked: false }] })).toEqual([]);
    expect(linksOf(sim)[0]).toBe(link);
    expect(getsUpstairs(sim)).toBe(false);
    expect(sim.events("undocked")).toMatchObject([{ portal: "ladder" }]);
    expect(
      sim.simulation.update({ removeLinks: ["ladder", "ladder"], links: [{ ...DROP, to: [0.5, 0.5, 0] }] }),
    ).toEqual([
      { at: "removeLinks[1]", message: expect.stringContaining('"ladder"') },
      { at: "links[0]", message: expect.stringContaining("in a wall") },
    ]);
    expect(linksOf(sim)).toEqual([]);
  });

  test("links keep their settings through a save, and when their grid is laid afresh", () => {
    const sim = tower([{ ...LADDER, capacity: 3, kind: "rope" }, DROP], ann).run("undock drop");
    const settings = (world) => linksOf(world).map(({ serial: _, ends: __, ...rest }) => rest);
    const before = settings(sim);
    expect(settings(sim.savedAndLoaded())).toEqual(before);
    expect(sim.simulation.update({ grids: [{ id: "upstairs", origin: [0, 0, 3], tiles: room(24, 12) }] })).toEqual([]);
    expect(settings(sim)).toEqual(before);
    expect(getsUpstairs(sim)).toBe(true);
  });

  test("an edit of the files changes the links that differ, and leaves a command's", () => {
    const layout = (links) => layoutOf(tower(links, []).simulation.origin.definition);
    const kept = { ...DROP, id: "kept" };
    const sim = tower([LADDER, DROP, kept], ann).run("undock kept").run("link own 2.5 2.5 0 4.5 2.5 0");
    const [before, after] = [layout([LADDER, DROP, kept]), layout([{ ...LADDER, seconds: 2 }, kept])];
    expect(sim.simulation.update({ layout: { before, after } })).toEqual([]);
    expect(linksOf(sim)).toMatchObject([{ id: "kept", docked: false }, { id: "own" }, { id: "ladder", seconds: 2 }]);
  });
});
