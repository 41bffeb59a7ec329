import { defineCommand, field, LINK_SETTINGS } from "@populace/content";
import { Arguments, type Command, CommandError, type LinkSettings, type PointTuple, type World } from "@populace/core";
import { editLink, Navigation, type Portal, removeLink } from "@populace/navigation";

const USAGE = "ID [FROM] [TO] [SETTING=VALUE]…";
const TRUTHS = new Map([
  ["true", true],
  ["false", false],
]);

function linksOf(world: World): Portal[] {
  return world.use(Navigation).graph.portals.filter(({ isLink }) => isLink);
}

function readEnds(words: readonly string[]): { from?: PointTuple; to?: PointTuple } {
  if (words.length === 0) return {};
  if (words.length !== 4 && words.length !== 6)
    throw new CommandError(`a link's ends are 4 numbers, or 6 with heights, not ${words.length}; usage: link ${USAGE}`);
  const pointAt = (first: number): PointTuple => {
    const [x, y, z] = words.slice(first, first + words.length / 2).map(Number);
    return [x, y, z];
  };
  return { from: pointAt(0), to: pointAt(words.length / 2) };
}

function firstSettingIn(words: readonly string[]): number {
  return [...words, ""].findIndex((word) => !Arguments.isNumber(word));
}

/** A setting with no value is true, as in `oneWay`. */
function readSetting(word: string): [name: string, value: unknown] {
  const [name, text = "true"] = word.split(/=(.*)/s);
  if (!Object.hasOwn(LINK_SETTINGS, name)) throw CommandError.unknown("setting", name, Object.keys(LINK_SETTINGS));
  const value = name === "kind" ? text : Arguments.isNumber(text) ? Number(text) : (TRUTHS.get(text) ?? text);
  const { error } = LINK_SETTINGS[name as keyof LinkSettings].safeParse(value);
  if (error) throw new CommandError(`${name} cannot be "${text}": ${error.issues[0].message}`);
  return [name, value];
}

const link = defineCommand({
  name: "link",
  summary:
    "Adds a link between two points, each X Y or X Y Z, or without them changes it. The settings are oneWay, seconds, needs, kind and capacity",
  parameters: USAGE,
  fields: { id: field.text(), rest: field.words({ optional: true }) },
  pointsIn: ([, ...rest]) => Object.values(readEnds(rest.slice(0, firstSettingIn(rest)))),
  run({ id, rest }, { world }) {
    const firstSetting = firstSettingIn(rest);
    const settings: LinkSettings = Object.fromEntries(rest.slice(firstSetting).map(readSetting));
    editLink(world, { id, ...readEnds(rest.slice(0, firstSetting)), ...settings });
    const { kind, seconds, oneWay, capacity } = CommandError.need("link", id, linksOf(world));
    return {
      text: `${id} is a ${oneWay ? "one-way" : "two-way"} ${kind} of ${seconds} s`,
      data: { link: id, kind, seconds, oneWay, capacity },
    };
  },
});

const unlink = defineCommand({
  name: "unlink",
  summary: "Removes a link. Those who are on it still get across",
  fields: { link: field.text() },
  completions: (world) => ({ LINK: linksOf(world).map(({ id }) => id) }),
  run({ link: id }, { world }) {
    removeLink(world, id);
    return { text: `${id} is removed`, data: { link: id } };
  },
});

export const linkCommands: readonly Command[] = [link, unlink];
