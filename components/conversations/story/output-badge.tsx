import type { ComponentProps } from "react";
import { Badge } from "@/components/ui/badge";
import type { CallStep } from "@/lib/analytics/story/story";
import type { OutputKind } from "@/lib/model/reading";

// An answer is not green: that a tool answered says nothing yet of whether the user was served.
const OUTPUTS: Record<OutputKind, ComponentProps<typeof Badge>> = {
  answer: { children: "Answered", title: "The output has content." },
  empty: {
    children: "Empty",
    tone: "warning",
    title: "No rows, or a not-found. That may be the true answer.",
  },
  error: { children: "Error", tone: "danger", title: "The call failed." },
  lost: {
    children: "Too large",
    tone: "warning",
    title: "The client replaced the output with a notice.",
  },
  unseen: { children: "Not seen", title: "The output is not in the trace." },
};

const ERROR_IN_PROSE = {
  children: "Error in text",
  title: "The status reports no failure, but the output does.",
};

export function OutputBadge({ call }: { call: CallStep }) {
  return <Badge {...OUTPUTS[call.output]} {...(call.errorInProse && ERROR_IN_PROSE)} />;
}
