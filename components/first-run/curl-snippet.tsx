"use client";

import { KeyRound } from "lucide-react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import { useConnection } from "./use-connection";

function curlCommand(origin: string, key: string): string {
  return `curl ${origin}/api/v1/traces \\
  -H "Authorization: Bearer ${key}" \\
  -H "Content-Type: application/json" \\
  -d '{
    "tool": "search_tables",
    "customer": "example",
    "user_query": "Find the orders table",
    "arguments": { "query": "orders" },
    "response": { "results": [{ "name": "orders" }] },
    "status": 200
  }'`;
}

export function CurlSnippet({ slug, canCreateKey }: { slug: string; canCreateKey: boolean }) {
  const { origin, key, error, isCreating, createKey } = useConnection(slug);
  const command = curlCommand(origin, key ?? "$VALUELOOP_KEY");

  return (
    <>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-subtle p-3 font-mono text-xs leading-relaxed">
        {command}
      </pre>
      {error && <Notice tone="danger">{error.message}</Notice>}
      {key && (
        <Notice tone="success">
          The command now holds a new ingest key. Keep a copy: it will not be shown again.
        </Notice>
      )}
      <div className="flex flex-wrap gap-2">
        {canCreateKey && !key && (
          <Button disabled={isCreating} onClick={createKey}>
            <KeyRound aria-hidden />
            Create an ingest key
          </Button>
        )}
        <CopyButton
          text={command}
          label="Copy command"
          size="md"
          variant={key ? "primary" : "secondary"}
        />
        {key && <CopyButton text={key} label="Copy key" size="md" />}
      </div>
    </>
  );
}
