import { isMap, isPair, parseAllDocuments, visit } from "yaml";
import { plainText, type SourceFile } from "../files/source-text.js";

type Values = Record<string, unknown>;

/** The file with the fields of each listing of one component converted. A listing that converts to undefined is taken out. */
export function rewriteComponent(
  file: SourceFile,
  name: string,
  convert: (fields: Values) => Values | undefined,
): SourceFile {
  const text = (typeof file.bytes === "string" ? file.bytes : plainText(file.bytes)) ?? "";
  const documents = text.includes(name) ? parseAllDocuments(text, { logLevel: "silent" }) : [];
  if (documents.length === 0 || documents.some(({ errors }) => errors.length > 0)) return file;
  for (const document of documents)
    visit(document, {
      Map(_, listing, ancestors) {
        const list = ancestors.at(-2);
        if (listing.get("type") !== name || !isPair(list) || String(list.key) !== "components") return undefined;
        const { type, ...fields } = listing.toJS(document);
        const converted = convert(fields);
        const node = converted && document.createNode({ type, ...converted });
        if (!isMap(node)) return visit.REMOVE;
        listing.items = node.items;
        return visit.SKIP;
      },
    });
  return { ...file, bytes: new TextEncoder().encode(documents.join("")) };
}
