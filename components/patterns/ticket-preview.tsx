import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import type { TicketText } from "@/lib/integrations/tracker";

const PROSE = cn(
  "wrap-anywhere max-w-3xl space-y-3 [&_a]:underline [&_h2]:pt-2 [&_h2]:font-semibold [&_h2]:text-base [&_h3]:font-medium",
  "[&_ul]:list-disc [&_ul]:pl-5 [&_code]:text-xs [&_pre]:whitespace-pre-wrap [&_pre]:rounded-md [&_pre]:bg-subtle [&_pre]:p-2.5",
);

/** Rendered as the trackers do, in GitHub's flavour of Markdown. */
export function TicketPreview({ title, body }: TicketText) {
  return (
    <Card title={title} aria-label="Ticket">
      <div className={PROSE}>
        <Markdown remarkPlugins={[remarkGfm]} disallowedElements={["img"]}>
          {body}
        </Markdown>
      </div>
    </Card>
  );
}
