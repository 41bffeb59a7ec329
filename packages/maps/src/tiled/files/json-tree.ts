import { LIMITS, quote, type SourceText, type Span } from "@populace/content";
import { createScanner, type JSONScanner } from "jsonc-parser";
import { Fault } from "./element.js";
import { TILED_LIMITS } from "./limits.js";

export interface JsonObject extends Span {
  readonly kind: "object";
  readonly fields: ReadonlyMap<string, Json>;
}

export type Json =
  | JsonObject
  | (Span & { readonly kind: "list"; readonly items: readonly Json[] })
  /** `ids` is what lies between the brackets of a list of tile ids: there may be millions, so they get no nodes. */
  | (Span & { readonly kind: "string" | "literal" | "ids"; readonly text: string });

const LITERAL = /^(?:true|false|null|-?\d.*)$/;
const NOT_IN_IDS = /[^\d,\s]/g;

/** Comments and trailing commas, which hand edits leave, are let through. */
export function readJsonTree(source: SourceText): Json {
  return new JsonReader(source).document();
}

class JsonReader {
  private readonly scanner: JSONScanner;
  private nodes = 0;
  private start = 0;
  private end = 0;
  /** As written, and empty at the end of the file. */
  private token = "";

  constructor(private readonly source: SourceText) {
    this.scanner = createScanner(source.text, true);
  }

  document(): Json {
    this.advance();
    const top = this.value(1);
    if (this.token !== "") throw this.unexpected("the end of the file");
    return top;
  }

  private advance(): void {
    this.scanner.scan();
    this.start = this.scanner.getTokenOffset();
    this.end = this.scanner.getPosition();
    this.token = this.source.text.slice(this.start, this.end);
    if (this.scanner.getTokenError()) throw this.fault(`this is not valid JSON: ${quote(this.token)} is malformed`);
  }

  private value(depth: number, key?: string): Json {
    const { source, start, end, token } = this;
    if (depth > LIMITS.nesting) throw this.fault("this is nested too deeply", `the limit is ${LIMITS.nesting} levels`);
    if (++this.nodes > TILED_LIMITS.nodes) {
      throw this.fault("this file has too many JSON values", `the limit is ${TILED_LIMITS.nodes}, besides tile ids`);
    }
    if (token === "{") return { kind: "object", source, start, end, fields: this.fields(depth) };
    if (token === "[") {
      const ids = key === "data" ? this.ids() : undefined;
      return ids ?? { kind: "list", source, start, end, items: this.entries("]", () => this.value(depth + 1)) };
    }
    const kind = token[0] === '"' ? "string" : "literal";
    if (kind === "literal" && !LITERAL.test(token)) throw this.unexpected("a value");
    const text = kind === "string" ? this.scanner.getTokenValue() : token;
    this.advance();
    return { kind, source, start, end, text };
  }

  private fields(depth: number): Map<string, Json> {
    const fields = new Map<string, Json>();
    this.entries("}", () => {
      if (this.token[0] !== '"') throw this.unexpected("a name in double quotes");
      const key = this.scanner.getTokenValue();
      if (fields.has(key)) throw this.fault(`${quote(key)} is given twice`, "remove one of them");
      this.advance();
      if (this.token !== ":") throw this.unexpected('":"');
      this.advance();
      fields.set(key, this.value(depth + 1, key));
    });
    return fields;
  }

  private entries<T>(closer: string, entry: () => T): T[] {
    const entries: T[] = [];
    for (this.advance(); this.token !== closer; ) {
      entries.push(entry());
      if (this.token === ",") this.advance();
      else if (this.token !== closer) throw this.unexpected(`"," or "${closer}"`);
    }
    this.advance();
    return entries;
  }

  private ids(): Json | undefined {
    const { source, end: start } = this;
    NOT_IN_IDS.lastIndex = start;
    const stop = NOT_IN_IDS.exec(source.text);
    if (stop?.[0] !== "]") return undefined;
    this.scanner.setPosition(stop.index + 1);
    this.advance();
    return { kind: "ids", source, start, end: stop.index, text: source.text.slice(start, stop.index) };
  }

  private unexpected(expected: string): Fault {
    const found = this.token === "" ? "it ends too soon" : `${quote(this.token)} does not belong here`;
    return this.fault(`this is not valid JSON: ${found}`, `expected ${expected}`);
  }

  private fault(message: string, hint?: string): Fault {
    return new Fault(this.source.locate(this.start, this.end), message, hint);
  }
}
