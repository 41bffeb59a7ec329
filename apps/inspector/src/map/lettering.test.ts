import { expect, test } from "vitest";
import { Lettering } from "./lettering.js";

const at = (left, top) => ({ left, top, width: 40, height: 16 });

test("writing goes where it hides neither a body nor other writing", () => {
  const room = new Lettering([{ x: 42, y: 8, radius: 5 }]);
  const places = [at(0, 0), at(0, 30), at(20, 40), at(0, 60)];
  expect([room.claim(places), room.claim(places), room.claim(places)]).toEqual([at(0, 30), at(0, 60), undefined]);
  expect([room.claim(places, true), room.claim(places, true)]).toEqual([at(0, 0), undefined]);
});

test("in a crowd it is spaced out, apart from what is needed", () => {
  const room = new Lettering([], 20);
  expect([room.claim([at(0, 0)]), room.claim([at(0, 30)])]).toEqual([at(0, 0), undefined]);
  expect(room.claim([at(0, 16)], true)).toEqual(at(0, 16));
});
