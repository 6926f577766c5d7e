import type { SeenKind } from "@/lib/model/signals";
import { formatPercent } from "@/lib/util/format";
import type { ToolKey } from "./catalogue-history";
import type { Sequence } from "./sequences";

export interface SignalTotal extends ToolKey {
  kind: SeenKind;
  conversations: number;
  wastedCalls: number;
  wastedBytes: number;
}

export interface Suggestion {
  title: string;
  advice: string;
  tool: string;
  evidence: SignalTotal[] | Sequence;
  conversations: number;
}

const FEWEST_CONVERSATIONS = 3;
const ALWAYS_TOGETHER = 0.7;
const FEWEST_TOGETHER = 10;

const REMEDIES: { kinds: SeenKind[]; title: string; advice: string }[] = [
  {
    kinds: ["output_too_large", "unused_output"],
    title: "Field projection",
    advice: "Return a few fields and rows by default, and let the agent ask for more.",
  },
  {
    kinds: ["pagination", "fan_out"],
    title: "A summary dimension",
    advice: "Offer counts or totals by a field, so that the agent need not fetch every item.",
  },
  {
    kinds: ["polling"],
    title: "An alert",
    advice: "Let the agent wait for the change in one call, or subscribe to it.",
  },
];

/** Changes to the interface that the traffic argues for, the best supported first. */
export function suggestChanges(
  totals: readonly SignalTotal[],
  sequences: readonly Sequence[],
): Suggestion[] {
  const remedies = [...new Set(totals.map(({ tool }) => tool))].flatMap((tool) =>
    REMEDIES.map(({ kinds, title, advice }) => {
      const evidence = totals.filter((total) => total.tool === tool && kinds.includes(total.kind));
      return {
        title,
        advice,
        tool,
        evidence,
        conversations: Math.max(0, ...evidence.map((each) => each.conversations)),
      };
    }),
  );
  const mergers = sequences
    .filter(
      ({ togetherness, conversations }) =>
        togetherness >= ALWAYS_TOGETHER && conversations >= FEWEST_TOGETHER,
    )
    .map((sequence) => ({
      title: "A derived value, or one merged tool",
      advice: `They come together in ${formatPercent(sequence.togetherness)} of the conversations that use any of them. Have the first return what the rest are called for.`,
      tool: sequence.tools[0] ?? "",
      evidence: sequence,
      conversations: sequence.conversations,
    }));
  return [...remedies, ...mergers]
    .filter(({ conversations }) => conversations >= FEWEST_CONVERSATIONS)
    .sort((a, b) => b.conversations - a.conversations);
}
