import { defineComponent, field } from "@populace/embedding";
import { expect, test } from "vitest";
import { dice } from "../../../simulation/src/simulate.fixture.js";
import { eventually, served } from "../served.fixture.js";

const Mana = defineComponent({
  name: "Mana",
  fields: {
    glow: field.number({ default: 0 }),
    left: field.number({ default: 50 }),
    seed: field.number({ default: 1 }),
  },
  replicate: { glow: "all", left: "owner" },
});
const Diary = defineComponent({
  name: "Diary",
  fields: { pages: field.record(field.text(), { default: {} }) },
  replicate: { pages: "owner" },
});
const WORLD = JSON.stringify({
  grids: [{ tiles: "......#..." }],
  spawn: [
    { proto: "PlayerStart", at: [0.5, 0.5] },
    { proto: "Walker", name: "near", at: [4.5, 0.5] },
    { proto: "Walker", name: "far", at: [8.5, 0.5] },
  ],
});

/** A server whose entities' components are set by name. The test keeps its own record of them. */
async function game(options = {}) {
  const rig = await served(WORLD, { definitions: [Mana, Diary], possess: true, ...options });
  const admin = await rig.connect({ role: "admin" });
  const record = { Mana: {}, Diary: {} };
  return {
    ...rig,
    admin,
    set(name, type, values) {
      const { world } = rig.simulation;
      if (values) world.use(type).write(world.find(name), values);
      else world.use(type).remove(world.find(name));
      record[type.name][name] = values;
    },
    expected(name, isOwner) {
      const [mana, diary] = [record.Mana[name], record.Diary[name]];
      return {
        ...(mana && { Mana: { glow: mana.glow, ...(isOwner && { left: mana.left }) } }),
        ...(diary && isOwner && { Diary: diary }),
      };
    },
  };
}

test.each(["perceived", "all"])(
  "each client holds just the fields that are for it, after any changes (players see %s)",
  async (playerSees) => {
    const { admin, connect, set, expected } = await game({ playerSees });
    const clients = {
      admin,
      viewer: await connect({ role: "viewer" }),
      ann: await connect({ role: "player", name: "ann" }),
      bob: await connect({ role: "player", name: "bob", encoding: "json" }),
      cat: await connect({ role: "player", name: "cat", rate: 5 }),
    };
    const names = ["ann", "bob", "cat", "near", "far"];
    const { below } = dice(1);
    let steered = null;
    for (let round = 0; round < 150; round++) {
      for (let change = below(4); change > 0; change--) {
        const name = names[below(names.length)];
        if (below(2)) set(name, Mana, below(4) ? { glow: below(2), left: below(3) } : undefined);
        else set(name, Diary, below(3) ? { pages: { [below(2)]: "dear diary" } } : undefined);
      }
      if (round % 20 === 19) {
        expect(await clients.ann.command(steered ? "release" : "possess near")).toMatchObject({ ok: true });
        steered = steered ? null : "near";
      }
      if (below(10) === 0) clients.bob.setView(below(2) ? [3, 0, 9, 1] : null);
      if (below(25) === 0) clients.late = await connect({ role: "viewer" });
      await admin.command("step 1");
      for (const [who, client] of Object.entries(clients)) {
        const asked = names[below(4)];
        const { data } = await client.command(`inspect ${asked}`);
        const owns = (name) => who === "admin" || who === name || (who === "ann" && name === steered);
        if (who !== "admin") expect(data.components ?? {}, who).toEqual(expected(asked, owns(asked)));
        for (const { name, components } of client.mirror.entities.values())
          expect(components, `${who}'s ${name} in round ${round}`).toEqual(expected(name, owns(name)));
      }
    }
    expect(clients.cat.mirror.find("far") !== undefined).toBe(playerSees === "all");
  },
);

test.each(["perceived", "all"])(
  "no message to a player has another's private field (players see %s)",
  async (playerSees) => {
    const { admin, connect, socket, set } = await game({ playerSees });
    await connect({ role: "player", name: "ann" });
    set("ann", Mana, { glow: 111111, left: 777777, seed: 777777 });
    set("ann", Diary, { pages: { first: "777777" } });
    await admin.command("step 40");
    const bob = await socket();
    bob.send({ type: "hello", role: "player", name: "bob" });
    await bob.received({ type: "snapshot" });
    set("ann", Mana, { glow: 222222, left: 7777778 });
    await admin.command("step 1");
    bob.send({ type: "command", id: "help", line: "help" });
    const { commands } = (await bob.received({ id: "help" })).data;
    const lines = commands.flatMap(({ name }) => [name, `${name} ann`]);
    for (const line of lines) bob.send({ type: "command", id: line, line });
    await bob.received({ id: lines.at(-1) });
    expect((await bob.received({ id: "inspect ann" })).text).toContain("222222");
    expect(bob.frames.join()).toContain("111111");
    expect(bob.frames.filter((frame) => frame.includes("777777"))).toEqual([]);
    expect((await admin.command("inspect ann")).data.components.Mana.seed).toBe(777777);
  },
);

test("an owner's field that a command changes while the clock is stopped reaches its owner", async () => {
  const { admin, connect, set } = await game();
  const ann = await connect({ role: "player", name: "ann" });
  set("ann", Diary, { pages: { first: "hello" } });
  await admin.command("set far Angry 1");
  await eventually(() => expect(ann.mirror.find("ann").components).toEqual({ Diary: { pages: { first: "hello" } } }));
});
