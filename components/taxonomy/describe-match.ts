import type { IntentMatch } from "@/lib/model/taxonomy";

const ENTRIES_SHOWN = 4;

function listOf(lead: string, entries: readonly string[]): string[] {
  if (entries.length === 0) return [];
  const hidden = entries.length - ENTRIES_SHOWN;
  const more = hidden > 0 ? ` and ${hidden} more` : "";
  return [`${lead} ${entries.slice(0, ENTRIES_SHOWN).join(", ")}${more}`];
}

export function describeMatch({ phrases, requests, tools }: IntentMatch): string {
  const quoted = phrases.map((phrase) => `“${phrase}”`);
  const parts = [
    ...listOf("Says", quoted),
    ...listOf("Asks to", requests),
    ...listOf("Finished by", tools),
  ];
  return parts.join(" · ") || "Only what the judge files here";
}
