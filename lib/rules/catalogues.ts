import type { Call } from "@/lib/model/call";
import type { Catalogue } from "@/lib/model/catalogue";

/** The list of the call's own server, or else the one that stands for any. */
export function catalogueFor({ server }: Call, catalogues: readonly Catalogue[]): Catalogue | null {
  const own = catalogues.find((catalogue) => catalogue.server === server);
  const only = server === null && catalogues.length === 1 ? catalogues[0] : null;
  return own ?? catalogues.find((catalogue) => catalogue.server === null) ?? only ?? null;
}
