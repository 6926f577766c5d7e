import { KeyRound } from "lucide-react";
import type { ActionResult } from "@/actions/access/attempt";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import type { Key } from "@/lib/access/keys";
import { ConfirmButton } from "./confirm-button";
import { Row, RowList } from "./row-list";

interface KeyListProps {
  keys: Key[];
  timeZone: string;
  revoke: (prefix: string) => Promise<ActionResult>;
}

function KeyDetail({ of: key, timeZone }: { of: Key; timeZone: string }) {
  return (
    <>
      <code>{key.prefix}…</code> · Created{" "}
      <Time value={key.createdAt} timeZone={timeZone} format="date" /> ·{" "}
      {key.lastUsedAt ? "Last used " : "Never used"}
      {key.lastUsedAt && <Time value={key.lastUsedAt} timeZone={timeZone} />}
    </>
  );
}

export function KeyList({ keys, timeZone, revoke }: KeyListProps) {
  if (keys.length === 0) {
    return (
      <EmptyState icon={KeyRound} title="No keys yet" className="rounded-lg border bg-surface">
        Create one above, so that your server can send its calls.
      </EmptyState>
    );
  }
  return (
    <RowList label="Keys">
      {keys.map((key) => (
        <Row
          key={key.id}
          title={key.name}
          badges={key.scopes.map((scope) => (
            <Badge key={scope} tone={key.revokedAt ? "neutral" : "accent"}>
              {scope}
            </Badge>
          ))}
          detail={<KeyDetail of={key} timeZone={timeZone} />}
        >
          {key.revokedAt ? (
            <p className="text-muted text-xs">
              Revoked <Time value={key.revokedAt} timeZone={timeZone} format="date" />
            </p>
          ) : (
            <ConfirmButton
              verb="Revoke"
              object={key.name}
              consequence="Whatever uses this key is refused from now on. The calls that it sent stay."
              action={revoke.bind(null, key.prefix)}
            />
          )}
        </Row>
      ))}
    </RowList>
  );
}
