import type { Evidence, Ruling } from "@/lib/model/grade";
import type { ReadCall } from "@/lib/model/reading";
import type { Field } from "./fields";
import type { Finding } from "./findings";
import { inOutput, pass, quoted } from "./ruling";

const inWords = new Intl.ListFormat("en-GB");

/** A look-up whose named thing, and all that was asked about it, is in a clean response. */
export function namedHit(findings: readonly Finding[], calls: readonly ReadCall[]): Ruling | null {
  const answers = findings.flatMap((finding) => finding.answers);
  const given = answers.flatMap((answer) => (answer.state === "given" ? [answer] : []));
  const last = findings.at(-1);
  // An agent that went on and got nothing was after something more.
  if (!last || given.length < answers.length || calls.at(-1)?.reading.gave !== "data") return null;

  const wanted = given.flatMap(({ field }) => (field ? [quoted(field.key)] : []));
  const withFields = wanted.length > 0 ? `, with ${inWords.format(new Set(wanted))} filled in` : "";
  const found = `The user asked about ${quoted(last.subject.text)}, and ${last.sighting.call.tool} returned it${withFields}.`;
  const evidence = [
    ...findings.map(subjectEvidence),
    ...given.flatMap(({ sighting, field }) =>
      field
        ? [
            inOutput(
              sighting.call,
              `The ${quoted(field.key)} that was asked for.`,
              passagesOf(field),
            ),
          ]
        : [],
    ),
  ];

  const answeredAt = Math.max(...given.map(({ sighting }) => calls.indexOf(sighting.call)));
  return pass("named_hit", found, evidence, calls.slice(0, answeredAt));
}

export function subjectEvidence({ sighting }: Finding): Evidence {
  const { call, shownAs } = sighting;
  if (shownAs === null) return inOutput(call, "The answer for the thing that was asked about.");
  return inOutput(call, "The thing that was asked about.", [shownAs]);
}

function passagesOf({ key, value }: Field): string[] {
  return typeof value === "string" ? [value, key] : [key];
}
