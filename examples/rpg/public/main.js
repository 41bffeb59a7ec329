// The login, the keys and the mouse, and the text around the picture.
import { Client } from "populace/client";
import { Picture } from "./picture.js";

const $ = (selector) => document.querySelector(selector);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

$("form").onsubmit = async (event) => {
  event.preventDefault();
  const { hero, password } = event.target.elements;
  try {
    play(await Client.connect(location.origin.replace("http", "ws"), { name: hero.value, token: password.value }));
  } catch (error) {
    $("[role=alert]").textContent = error.message;
  }
};

function note(text) {
  $("#journal").prepend(Object.assign(document.createElement("li"), { textContent: text }));
  $("#journal").children[20]?.remove();
}

function describe({ name, health, components: { Experience, Mana, Sheet, Quest } }) {
  const quest = Quest ? ` · ${Quest.quarry}: ${Quest.left} left` : "";
  const figures = `${Math.ceil(health)} health · ${Math.floor(Mana.current)} mana · ${Sheet.coins} coins`;
  return `${name} · level ${Experience.level} (${Experience.xp} xp) · ${figures} · bag: ${Sheet.bag.join(", ") || "empty"}${quest}`;
}

function play(client) {
  // For the browser's console.
  window.client = client;
  [$("form").hidden, $("main").hidden] = [true, false];
  const [picture, held] = [new Picture($("canvas")), new Set()];
  let frame = client.frame();

  async function ask(line) {
    const { text } = await client.command(line).catch((error) => ({ text: error.message }));
    if (text !== "done") note(text);
  }

  function nearest(point, range, passes) {
    const found = frame.entities.filter((entity) => distance(entity, point) <= range && passes(entity));
    return found.sort((a, b) => distance(a, point) - distance(b, point))[0];
  }

  function showShop(shop) {
    if ($("#shop").dataset.id === String(shop?.id)) return;
    $("#shop").dataset.id = shop?.id;
    const button = (ware) =>
      Object.assign(document.createElement("button"), {
        textContent: `Buy a ${ware}`,
        onclick: () => ask(`buy #${shop.id} ${ware}`),
      });
    $("#shop").replaceChildren(...(shop?.components.Shop.wares ?? []).map(button));
  }

  window.onkeyup = ({ code }) => held.delete(code);
  window.onblur = () => held.clear();
  window.onkeydown = ({ code, repeat }) => {
    held.add(code);
    if (repeat || !frame.body) return;
    const beast = nearest(frame.body, 3, ({ life, proto }) => life === "alive" && proto !== "Hero");
    if (code === "KeyF" && beast) ask(`attack #${beast.id}`);
    if (code === "KeyV") ask("vanish");
    if (code === "KeyQ") ask("drink");
  };
  $("canvas").onclick = ({ offsetX, offsetY }) => {
    const point = picture.toWorld(offsetX, offsetY);
    const thing = nearest(
      point,
      0.5,
      ({ life, anchored, proto }) => !life && !anchored && !/Fireball|Start/.test(proto),
    );
    if (thing) ask(`${thing.radius > 0 ? "talk" : "take"} #${thing.id}`);
    else ask(`cast ${point.x} ${point.y}`);
  };

  client.on("event", (event) => {
    if (event.type === "told") note(event.text);
    if (event.type === "burst") picture.flash(event);
    if (event.type === "died" && event.entity === client.body) note("You have died.");
  });
  client.on("disconnected", () => note("The server is away…"));
  client.on("reconnected", () => note("The server is back."));
  client.on("closed", note);

  requestAnimationFrame(function everyFrame(now) {
    client.drive(held.has("KeyD") - held.has("KeyA"), held.has("KeyS") - held.has("KeyW"));
    frame = client.frame(now);
    picture.draw(client.mirror.map.grids[0].rows, frame, now);
    if (frame.body) $("#sheet").textContent = describe(frame.body);
    showShop(frame.body && nearest(frame.body, 1.5, ({ components }) => components.Shop));
    requestAnimationFrame(everyFrame);
  });
}
