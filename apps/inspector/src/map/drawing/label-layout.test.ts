import { expect, test } from "vitest";
import { LabelLayout } from "./label-layout.js";

const at = (left, top) => ({ left, top, width: 40, height: 16 });

test("writing goes where it hides neither a body nor other writing", () => {
  const labels = new LabelLayout([{ left: 37, top: 3, width: 10, height: 10 }]);
  const places = [at(0, 0), at(0, 30), at(20, 40), at(0, 60)];
  expect([labels.claim(places), labels.claim(places), labels.claim(places)]).toEqual([at(0, 30), at(0, 60), undefined]);
  expect([labels.claim(places, true), labels.claim(places, true)]).toEqual([at(0, 0), undefined]);
});

test("in a crowd it is spaced out, apart from what is needed", () => {
  const labels = new LabelLayout([], 20);
  expect([labels.claim([at(0, 0)]), labels.claim([at(0, 30)])]).toEqual([at(0, 0), undefined]);
  expect(labels.claim([at(0, 16)], true)).toEqual(at(0, 16));
});
