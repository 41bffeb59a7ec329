/** What an NPC senses: sight, sounds and scents, the conditions that they raise, and its memory of enemies. */
export { Enemies } from "./enemies.js";
export * from "./events.js";
export * as perceptionEvents from "./events.js";
export { sensesFeature } from "./feature.js";
export { Perception, SENSED } from "./perception.js";
export { SENSE_SECONDS, Senses } from "./senses.js";
export { Sight } from "./sight.js";
export { SIGHTINGS, SIGNAL_MEANINGS, Signal, SignalGroup, signalField, signalNames } from "./signals.js";
export { SCENTS, SOUND_KINDS, Sound, soundMask, soundNames } from "./sound-kinds.js";
export { Sounds } from "./sounds.js";
