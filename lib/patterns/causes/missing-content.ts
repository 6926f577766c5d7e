import { isKeyFor } from "@/lib/language/attributes";
import { splitWords, stem } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import type { ReadCall } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { sentValues } from "@/lib/rules/arguments";
import { type Field, fieldsOf } from "@/lib/rules/fields";
import { lookUpsIn } from "@/lib/rules/findings";
import { recordsIn } from "@/lib/rules/records";
import type { Diagnosis, Failure } from "./failure";

const ASK_REACH = 1000;

/** The blank field that the grade quotes; else one that the ask or the reason speaks of. */
function blankFieldIn(
  call: ReadCall,
  quotes: Set<string | null>,
  spoken: string[][],
): Field | undefined {
  const blanks = recordsIn(call.reading)
    .flatMap((record) => fieldsOf(record.fields))
    .filter(({ value }) => isBlank(value));
  const spokenOfIn = (words: string[]) =>
    blanks.find((field) => words.some((word) => isKeyFor(word, field.words.at(-1) ?? "")));
  return blanks.find(({ key }) => quotes.has(key)) ?? spoken.map(spokenOfIn).find(Boolean);
}

/** One field left blank is one cause, whichever tool shows the record. */
export function missingContent(failure: Failure): Diagnosis | null {
  if (failure.result !== "missing_data") return null;
  const quotes = new Set(failure.evidence.map(({ quote }) => quote));
  const spoken = [asksOf(failure.calls).join(" "), failure.reason].map((text) =>
    splitWords(text.slice(0, ASK_REACH)),
  );
  for (const call of failure.cited.toReversed()) {
    const field = blankFieldIn(call, quotes, spoken);
    if (!field) continue;
    return {
      tool: call.tool,
      wording: field.key,
      cause: {
        kind: "failure",
        server: call.server,
        key: ["blank", ...splitWords(field.key).map(stem)],
        headline: "The {wording} that users ask for is blank",
        whatToFix: "Send each customer's admins their list of the things to fill in.",
        result: "missing_data",
        part: null,
      },
    };
  }
  return null;
}

/** The thing that was asked about: as the ask names it, or else as the agent sent it. */
export function subjectOf({ calls, cited }: Failure): string | null {
  const named = lookUpsIn(calls)?.at(-1)?.names[0]?.text;
  return named ?? cited.flatMap(sentValues)[0]?.text ?? null;
}
