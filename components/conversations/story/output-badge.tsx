import type { ComponentProps } from "react";
import { Badge } from "@/components/ui/badge";
import type { Gave } from "@/lib/model/reading";
import type { CallStep } from "@/lib/screens/conversation/story/story";

type BadgeProps = ComponentProps<typeof Badge>;

// Data is not green: that a tool answered says nothing yet of whether the user was served.
export const GAVE_BADGES: Record<Gave, BadgeProps> = {
  data: { children: "Data", title: "The output has content." },
  nothing: {
    children: "Nothing",
    tone: "warning",
    title: "No rows, a not-found or a hollow body. That may be the true answer.",
  },
  error: { children: "Error", tone: "danger", title: "The call failed." },
  withheld: { children: "Not logged", title: "The output is not in the trace." },
  cancelled: {
    children: "Cancelled",
    title: "The caller gave up, or the server asked for more input. That is nobody's fault.",
  },
  unclear: {
    children: "Unclear",
    title: "The reply is not plainly data, nothing or an error, so no rule rests on it.",
  },
};

const ERROR_IN_PROSE = {
  children: "Error in text",
  title: "The status reports no failure, but the output does.",
};
const TOO_LARGE: BadgeProps = {
  children: "Too large",
  tone: "warning",
  title: "A notice stands in place of the output.",
};
const BY_MEMBER = { title: "A member said on the tool's page what this stock reply means." };

export function OutputBadge({ call }: { call: CallStep }) {
  return (
    <Badge
      {...GAVE_BADGES[call.gave]}
      {...(call.errorInProse && ERROR_IN_PROSE)}
      {...(call.wasTooLarge && TOO_LARGE)}
      {...(call.isByMember && BY_MEMBER)}
    />
  );
}
