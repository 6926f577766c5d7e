const MAX_STEM_LENGTH = 40;
/** /projects/new is a page of its own. */
const RESERVED = ["new"];
const LATIN_WITHOUT_DECOMPOSITION: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
};

function stemOf(name: string): string {
  const stem = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]/gu, (character) => LATIN_WITHOUT_DECOMPOSITION[character] ?? "-")
    .replace(/-+/g, "-")
    .slice(0, MAX_STEM_LENGTH)
    .replace(/^-|-$/g, "");
  return stem || "project";
}

/** Plain ASCII, so that it needs no escaping in a URL, a header, a file name or a shell. */
export function uniqueSlug(name: string, taken: readonly string[]): string {
  const unavailable = new Set([...RESERVED, ...taken]);
  const stem = stemOf(name);
  let slug = stem;
  for (let number = 2; unavailable.has(slug); number++) slug = `${stem}-${number}`;
  return slug;
}
