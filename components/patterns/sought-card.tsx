import { nameText } from "@/components/conversations/visible-text";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import type { SoughtThing } from "@/lib/fixes/sought";
import { formatCount } from "@/lib/util/format";

interface SoughtCardProps {
  slug: string;
  things: SoughtThing[];
}

export function SoughtCard({ slug, things }: SoughtCardProps) {
  if (things.length === 0) return null;
  return (
    <Card
      title="What was sought"
      description="The commonest first. Each leads to its latest conversation."
    >
      <ul className="flex flex-wrap gap-x-4 gap-y-1">
        {things.map(({ thing, conversations, latestConversationId }) => (
          <li key={thing} className="wrap-anywhere leading-6">
            <Link
              href={projectHref(slug, `conversations/${latestConversationId}`)}
              className="link"
            >
              {nameText(thing)}
            </Link>{" "}
            <span className="text-muted text-xs">{formatCount(conversations)}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
