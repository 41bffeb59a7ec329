import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import {
  API,
  type Checker,
  ModifierFlags,
  ModuleKind,
  type Program,
  ScriptTarget,
  type Signature,
  SymbolFlags,
  type Type,
  type Symbol as TypeSymbol,
} from "typescript/sync";

const ROOT = new URL("../../", import.meta.url);

interface Entry {
  readonly types: string;
  readonly browser?: Entry;
}

/** The installed package mirrors the checkout under `dist`. */
const builtFile = ({ types }: Entry): string => fileURLToPath(new URL(types.replace("./dist/", ""), ROOT));

/** What the package's entry points export, from their built declarations. */
export function exportLines(): string[] {
  const entries: Record<string, Entry> = JSON.parse(readFileSync(new URL("package.json", ROOT), "utf8")).exports;
  const files = Object.values(entries).flatMap((entry) => (entry.browser ? [entry, entry.browser] : entry));
  const api = new API();
  try {
    const options = { strict: true, types: [], module: ModuleKind.NodeNext, target: ScriptTarget.ES2023 };
    const program = api.createProgram(files.map(builtFile), options);
    return Object.entries(entries).flatMap(([path, entry]) => {
      const name = path.replace(".", "populace");
      const inBrowser = entry.browser ? new EntryPoint(program, entry.browser).names() : [];
      return [
        ...new EntryPoint(program, entry).lines().map((line) => `export ${name} ${line}`),
        ...inBrowser.map((exported) => `export ${name} ${exported} in browsers`),
      ];
    });
  } finally {
    api.close();
  }
}

/** A type that is exported stands as its name. Any other is spelt out where it is used, as only its shape is public. */
class EntryPoint {
  private readonly checker: Checker;
  private readonly exported: readonly (readonly [name: string, symbol: TypeSymbol])[];

  constructor(program: Program, entry: Entry) {
    const { checker } = program.getProject();
    const file = checker.getSymbolOfSourceFile(builtFile(entry));
    if (!file) throw new Error(`${builtFile(entry)} has not been built`);
    this.checker = checker;
    this.exported = checker
      .getExportsOfModule(file)
      .map((symbol) => [symbol.name, symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol]);
  }

  /** Of its values. */
  names(): string[] {
    return this.exported.flatMap(([name, { flags }]) => (flags & SymbolFlags.Value ? name : []));
  }

  lines(): string[] {
    const { checker } = this;
    return this.exported.flatMap(([name, symbol]) => {
      const isValue = (symbol.flags & SymbolFlags.Value) !== 0;
      const isType = (symbol.flags & SymbolFlags.Type) !== 0;
      return [
        `${name} is a ${isValue && isType ? "class" : isValue ? "value" : "type"}`,
        ...(isValue ? this.spell(isType ? `${name}.static` : name, checker.getTypeOfSymbol(symbol)) : []),
        ...(isType ? this.spell(name, checker.getDeclaredTypeOfSymbol(symbol)) : []),
      ];
    });
  }

  private use(path: string, type: Type): string[] {
    const symbols = [type.getAliasSymbol(), type.getSymbol()];
    const isNamed = symbols.some((symbol) => this.exported.some(([, { id }]) => id === symbol?.id));
    return isNamed ? [`${path}: ${this.checker.typeToString(type)}`] : this.spell(path, type);
  }

  private spell(path: string, type: Type): string[] {
    const { checker } = this;
    if (type.isUnionType()) {
      return this.membersOf(type.getTypes())
        .flatMap((member) => (typeof member === "string" ? `${path}: ${member}` : this.use(path, member)))
        .filter((line) => !/\?\)?: undefined$/.test(line));
    }
    if (type.isTypeReference() && checker.isArrayType(type))
      return this.use(`${path}[]`, checker.getTypeArguments(type)[0]);
    if (type.isTupleType())
      return checker.getTypeArguments(type).flatMap((item, index) => this.use(`${path}[${index}]`, item));
    if (type.isTypeParameter()) {
      const bound = checker.getBaseConstraintOfType(type);
      return bound?.isUnionType() ? this.spell(path, bound) : [`${path}: ${checker.typeToString(type)}`];
    }
    if (type.isConditionalType())
      return [type.getTrueType(), type.getFalseType()].flatMap((branch) => this.use(path, branch));
    if (type.isIntersectionType() && !type.getTypes().every((part) => part.isObjectType()))
      return type.getTypes().flatMap((part) => this.use(path, part));
    const isStandard = type.isObjectType() && !type.isMappedType() && isFromLibrary(type.getSymbol());
    if (!(type.isObjectType() || type.isIntersectionType()) || isStandard)
      return [`${path}: ${checker.typeToString(type)}`];
    return [
      ...type.getCallSignatures().flatMap((signature) => this.signature(path, signature)),
      ...type
        .getConstructSignatures()
        .filter(({ declaration }) => declaration && !isPrivate(declaration.resolve()))
        .flatMap((signature) => this.signature(`${path}.new`, signature)),
      ...type.getIndexInfos().flatMap(({ valueType }) => this.use(`${path}.*`, valueType)),
      ...type
        .getProperties()
        .filter(isPublic)
        .flatMap((member) => {
          const at = `${path}.${member.name}${member.flags & SymbolFlags.Optional ? "?" : ""}`;
          const lines = this.use(at, checker.getNonMissingTypeOfSymbol(member));
          return lines.length > 0 ? lines : `${at}: {}`;
        }),
    ];
  }

  /** `true` and `false` together are `boolean`. A named union that is part of a larger one is spelt out. */
  private membersOf(types: readonly Type[]): (Type | string)[] {
    const others = types.filter((type) => !type.isBooleanLiteralType());
    return types.length - others.length === 2 ? [...others, "boolean"] : [...types];
  }

  /** Parameters go by their places, as their names are free to change. */
  private signature(path: string, signature: Signature): string[] {
    const parameters = signature.getParameters().flatMap((parameter, index) => {
      const declaration = parameter.valueDeclaration?.resolve();
      const mark = declaration && Reflect.get(declaration, "questionToken") ? "?" : "";
      return this.use(`${path}(${index + 1}${mark})`, this.checker.getTypeOfSymbol(parameter));
    });
    return [...parameters, ...this.use(`${path}()`, signature.getReturnType())];
  }
}

function isFromLibrary(symbol: TypeSymbol | undefined): boolean {
  return symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path)) ?? false;
}

function isPrivate(declaration: object | undefined): boolean {
  return (Reflect.get(declaration ?? {}, "modifierFlags") & ModifierFlags.NonPublicAccessibilityModifier) !== 0;
}

function isPublic(member: TypeSymbol): boolean {
  const isNameable = /^[A-Za-z]/.test(member.name) && member.name !== "prototype";
  return isNameable && !isFromLibrary(member) && !isPrivate(member.valueDeclaration?.resolve());
}
