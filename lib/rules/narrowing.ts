import { isAttribute } from "@/lib/language/attributes";
import { isKind } from "@/lib/language/kinds";
import type { Phrase } from "@/lib/language/look-up";
import { splitWords, wordSet } from "@/lib/language/words";
import { type JsonObject, stringifyJson } from "@/lib/util/json";
import { sentValues } from "./arguments";
import { type Sighting, typeWordsOf } from "./sightings";

const RECORD_REACH = 20_000;

/** The sightings that bear the words out, in their arguments, their tool or their records. */
export function narrow(
  sightings: Sighting[],
  words: string[],
  isSent: (sighting: Sighting) => boolean,
): Sighting[] {
  const hasWords = (text: string) =>
    ` ${splitWords(text).join(" ")} `.includes(` ${words.join(" ")} `);
  const bearsOut = (record: JsonObject) =>
    hasWords(stringifyJson(Object.values(record)).slice(0, RECORD_REACH));
  return sightings.flatMap((sighting) => {
    const { call } = sighting;
    if (isSent(sighting) || hasWords(`${call.server ?? ""} ${call.tool}`)) return [sighting];
    const records = sighting.records.filter(bearsOut);
    return records.length > 0 ? [{ ...sighting, records }] : [];
  });
}

const PLACES = wordSet(
  "catalog catalogue system crm workspace calendar drive schema environment data file",
);

/** The sightings that fit a phrase which says where the thing is, or what sort of thing. */
export function narrowByPhrase(sightings: Sighting[], phrase: Phrase): Sighting[] {
  const isSent = (words: string[]) => (sighting: Sighting) =>
    sentValues(sighting.call).some(({ normalised }) => normalised === words.join(" "));
  if (phrase.mayBeScope) {
    const words = phrase.words.filter((word) => !PLACES.has(word) && !isKind(word));
    if (words.some(isAttribute)) return [];
    return words.length === 0 ? sightings : narrow(sightings, words, isSent(words));
  }
  if (!phrase.touchesName) return [];
  return sightings.filter(({ records }) =>
    records.every((record) => phrase.words.every((word) => typeWordsOf(record).includes(word))),
  );
}
