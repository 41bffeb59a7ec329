import { type PrototypeKind, type Reference, reference, type Tagged, tagged } from "@populace/content";
import { power } from "@populace/core";
import { z } from "zod";
import { defineCurve } from "../define.js";
import type { Curve } from "../vocabulary.js";

interface CurvePreset {
  readonly curve: Tagged<Curve>;
}

/** From 0 to 1. A curve that is undefined at the input gives 0. One that nothing defines gives 1, and so rules no one out. */
export function applyCurve({ definition, fields }: Tagged<Curve>, input: number): number {
  const output = definition ? definition.shape(fields, input) : 1;
  return output > 0 ? Math.min(output, 1) : 0;
}

const presetCurve = defineCurve({
  name: "PresetCurve",
  summary: "The curve of the `utilityCurvePreset` named by `preset`.",
  fields: { preset: reference<CurvePreset>("utilityCurvePreset") },
  shape: ({ preset }, input) => applyCurve(preset.value.curve, input),
});

export const curves: readonly Curve[] = [
  defineCurve({ name: "BoolCurve", summary: "1 above 0, else 0.", fields: {}, shape: (_, input) => +(input > 0) }),
  defineCurve({
    name: "InverseBoolCurve",
    summary: "1 at 0, else 0.",
    fields: {},
    shape: (_, input) => +(input === 0),
  }),
  defineCurve({
    name: "QuadraticCurve",
    summary: "`slope` × (x − `xOffset`) ^ `exponent` + `yOffset`.",
    fields: {
      slope: z.number().default(1),
      exponent: z.number().default(1),
      xOffset: z.number().default(0),
      yOffset: z.number().default(0),
    },
    shape: ({ slope, exponent, xOffset, yOffset }, input) => slope * power(input - xOffset, exponent) + yOffset,
  }),
  presetCurve,
];

/** The curve that a chain of presets ends in. Undefined if the chain is a circle. */
export function endOf(curve: Tagged<Curve>): Tagged<Curve> | undefined {
  const passed = new Set([curve]);
  for (const { definition, fields } of passed)
    if (definition === presetCurve) passed.add((fields as { preset: Reference<CurvePreset> }).preset.value.curve);
  return [...passed].find(({ definition }) => definition !== presetCurve);
}

export const curvePresetKind: PrototypeKind<CurvePreset> = {
  type: "utilityCurvePreset",
  noun: "curve preset",
  schema: z.object({ curve: tagged<Curve>("curve") }).describe("A curve with a name, for `PresetCurve`."),
  check(preset, diagnostics) {
    const passed = new Set<CurvePreset>();
    let next: CurvePreset = preset;
    while (next.curve.definition === presetCurve && !passed.has(next)) {
      passed.add(next);
      next = (next.curve.fields as { preset: Reference<CurvePreset> }).preset.value;
    }
    if (next !== preset || passed.size === 0) return;
    diagnostics.error(
      preset.curve.at,
      `curve preset "${preset.id}" refers to itself`,
      "end the chain in a curve of another type",
    );
  },
};
