import { describe, expect, test } from "vitest";
import { STATION } from "../../../cli/src/populace.fixture.js";
import { chromiumNote, hasChromium, inspecting } from "../page.fixture.js";

describe.skipIf(!hasChromium)(`the console${chromiumNote}`, () => {
  test("completes, hints, shows replies as text, and remembers lines across visits", async () => {
    const { page } = await inspecting({ "world.yml": STATION }, ["--paused"]);
    const input = page.getByRole("combobox", { name: "Console command" });
    const log = page.getByRole("log", { name: "Console replies" });
    async function after(typed, ...keys) {
      await input.fill(typed);
      for (const key of keys) await input.press(key);
      return input.inputValue();
    }
    await input.fill("spawn ");
    await page.getByText("Makes an entity").waitFor();
    expect(await page.locator("#console-usage u").textContent()).toBe("PROTO");
    expect(await after("insp", "Tab", "b", "Tab")).toBe("inspect bob ");
    expect(await after("spawn wander", "Tab")).toBe("spawn Wanderer ");
    expect(await after("npc polys bread", "Tab")).toBe("npc polys breadcrumbs ");
    expect(await after("goto ", "ArrowDown", "ArrowDown", "Enter")).toBe("goto bob ");

    await after("spawn Walker 3.5 1.5 <i>x</i>", "Enter");
    await log.getByText('spawned Walker "<i>x</i>"').waitFor();
    await page.getByRole("option", { name: /^<i>x<\/i>/ }).click();
    await page.getByText("Selected <i>x</i>").waitFor();
    await after("say ann <img src=x>", "Enter");
    const said = log.getByText("ann says: <img src=x>");
    await said.waitFor();
    expect(await page.locator('i:text-is("x"), img[src=x]').count()).toBe(0);
    await input.fill("goto ");
    const [reply, offers] = [await said.boundingBox(), await page.getByLabel("Completions").boundingBox()];
    expect(reply.y + reply.height).toBeLessThanOrEqual(offers.y);
    await after("dance", "Enter");
    await log.getByText("✕ no command").waitFor();
    await after("npc polys", "Enter");
    await page.getByRole("button", { name: "polys", pressed: true }).waitFor();

    await page.reload();
    expect(await after("", "ArrowUp", "ArrowUp")).toBe("dance");
    expect(await after("dance", "Escape", "ArrowDown", "ArrowDown")).toBe("");
    await input.press("Tab");
    expect(await input.evaluate((element) => element === document.activeElement)).toBe(false);
  });
});
