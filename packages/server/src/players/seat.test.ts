import { describe, expect, test, vi } from "vitest";
import { serve } from "../index.js";
import { logged } from "../logged.fixture.js";
import { hall, STATION, served, simulate } from "../served.fixture.js";

const TOKENS = { token: "s3cret-a", playerToken: "s3cret-p", viewerToken: "s3cret-v" };

/** The role that a hello is given, or the text of its refusal. */
async function outcome(running, hello) {
  const { send, messages } = await running.socket();
  send({ type: "hello", ...hello });
  await vi.waitFor(() => expect(messages).not.toEqual([]), { timeout: 30_000, interval: 5 });
  return messages[0].role ?? messages[0].text;
}

describe("a role", () => {
  test("is what the client asks for, and by default admin, where there is no token", async () => {
    const running = await served();
    for (const role of [undefined, "viewer", "player", "admin"])
      expect(await outcome(running, { role })).toBe(role ?? "admin");
  });

  test("is the token's, or a lower one that shows no more, and no token is ever told", async () => {
    const running = await logged(STATION, TOKENS);
    const outcomes = [];
    for (const token of Object.values(TOKENS))
      for (const role of [undefined, "viewer", "player", "admin"])
        outcomes.push((await outcome(running, { token, role })).replace(/.*does not allow.*/, "no"));
    expect(outcomes.join(" ")).toBe("admin viewer player admin player no player no viewer viewer no no");
    expect(await outcome(running, { token: "s3cret-x", role: "viewer" })).toBe("the token is wrong");
    expect(running.entries.filter(({ event }) => event === "playerJoined")).toHaveLength(3);
    expect(JSON.stringify(running.entries)).not.toContain("s3cret");
  });

  test.each(["playerToken", "viewerToken"])("is given to no one without a token once %s alone is set", async (name) => {
    const running = await served(STATION, { [name]: "one" });
    for (const role of [undefined, "viewer", "player", "admin"])
      for (const token of [undefined, ""]) expect(await outcome(running, { role, token })).toContain("token");
    expect(await outcome(running, { token: "one", role: "admin" })).toContain("does not allow");
  });

  test("cannot share its token with another", async () => {
    await expect(serve(await simulate(), { port: 0, token: "x", viewerToken: "x" })).rejects.toThrow("same token");
  });
});

test.each([
  [
    "viewer",
    undefined,
    "costs decisions flags focus geometry help impulse inspect knowledge ledger legend list npc npcdomain pathfinding report showhtn showstacks stats timeline why",
  ],
  [
    "player",
    undefined,
    "attack buy drive geometry gift goto halt help inspect knowledge legend list lock mark possess release say sell take toss unlock why",
  ],
  [
    "player",
    "all",
    "attack buy costs decisions drive flags focus geometry gift goto halt help impulse inspect knowledge ledger legend list lock mark npc npcdomain pathfinding possess release report say sell showhtn showstacks stats take timeline toss unlock why",
  ],
])(
  "a %s, with playerSees %s, is shown what it may run, and is refused all else",
  async (role, playerSees, expected) => {
    const { simulation, connect } = await served(STATION, { playerSees });
    const client = await connect({ role });
    const allowed = (await client.command("help admin")).data.commands.map(({ name }) => name);
    expect(allowed.toSorted().join(" ")).toBe(expected);
    const hash = simulation.hash();
    for (const { name, aliases = [] } of simulation.commandLine.commands.filter(({ name }) => !allowed.includes(name)))
      for (const line of [name, ...aliases, `"${name.toUpperCase()}" ann 1`, `help ${name}`])
        expect(await client.command(line), line).toMatchObject({ ok: false, data: { refused: "role" } });
    expect([simulation.hash(), client.mirror.paused]).toEqual([hash, true]);
  },
);

describe("a full server", () => {
  test("says so, and still lets in one who has the admin's token", async () => {
    const running = await served(STATION, { ...TOKENS, maxClients: 2, maxPlayers: 1 });
    const as = (token) => outcome(running, { token });
    expect(await as(TOKENS.playerToken)).toBe("player");
    expect(await as(TOKENS.playerToken)).toBe("the server is full: its limit on players is 1");
    const viewer = await running.connect({ token: TOKENS.viewerToken });
    expect(await as(TOKENS.viewerToken)).toBe("the server is full: its limit on clients is 2");
    viewer.close();
    await vi.waitFor(async () => expect(await as(TOKENS.viewerToken)).toBe("viewer"));
    expect(await as(TOKENS.token)).toBe("admin");
  });

  test("refuses a player when the world is full", async () => {
    const running = await served("{ capacity: 1, grids: [{ tiles: ... }] }");
    expect(await outcome(running, { role: "player" })).toBe("player");
    expect(await outcome(running, { role: "player" })).toBe("the world is full: its capacity is 1 entities");
  });

  test("turns away websockets that only hold a place", async () => {
    const { socket } = await served(STATION, { maxClients: 1 });
    await Promise.all(Array.from({ length: 73 }, () => socket()));
    await expect(socket()).rejects.toThrow("503");
  });
});

test("a viewer lists a large world a page at a time, and an admin all at once", async () => {
  const { connect } = await served(hall(60, { proto: "Dummy", count: 2500 }));
  const [viewer, admin] = [await connect({ role: "viewer" }), await connect()];
  const pages = [];
  for (let more = 1; more > 0; ) {
    const { data } = await viewer.command(`list ${pages.at(-1)?.at(-1).id ?? 0} 1e9`);
    pages.push(data.entities);
    more = data.more;
  }
  expect(pages.map(({ length }) => length)).toEqual([1000, 1000, 500]);
  expect(pages.flat()).toEqual((await admin.command("list")).data.entities);
});

test("queries are refused once they have taken their share of time, but not a player's deeds nor an admin's", async () => {
  const { simulation, connect } = await served(STATION, { playerSees: "all" });
  let skipped = 0;
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skipped);
  const run = () => {
    skipped += 900;
    return { text: "done" };
  };
  simulation.addCommand({ name: "ponder", parameters: "", summary: "", changesWorld: false, role: "viewer", run });
  const [one, other, late, admin] = await Promise.all(
    ["player", "viewer", "viewer", "admin"].map((role) => connect({ role })),
  );
  expect((await one.command("ponder")).ok).toBe(true);
  expect(await one.command("list")).toMatchObject({
    ok: false,
    text: expect.stringMatching(/your queries.*try again/),
  });
  expect((await other.command("ponder")).ok).toBe(true);
  expect(await late.command("list")).toMatchObject({ ok: false, text: expect.stringContaining("busy") });
  expect([(await one.command("drive 1 0")).ok, (await admin.command("list")).ok]).toEqual([true, true]);
  skipped += 9000;
  expect((await one.command("list")).ok).toBe(true);
  clock.mockRestore();
});
