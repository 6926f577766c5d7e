"use client";

import { KeyRound } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import { useConnection } from "./use-connection";

const KITS = {
  TypeScript: {
    // The file is kept, because a lock file that named this address would break at the next upgrade.
    install: (origin: string) =>
      `curl -fO ${origin}/valueloop-kit.tgz\nnpm install ./valueloop-kit.tgz`,
    code: 'import { instrument } from "valueloop-kit";\n\ninstrument(server); // your McpServer',
  },
  Python: {
    install: (origin: string) =>
      `curl -fO ${origin}/valueloop-kit-python.tar.gz\npip install ./valueloop-kit-python.tar.gz`,
    code: "from valueloop_kit import instrument\n\ninstrument(server)  # your FastMCP or MCPServer",
  },
};

function variables(origin: string, key: string): string {
  return `export VALUELOOP_URL=${origin}
export VALUELOOP_KEY=${key}`;
}

function Step({ title, text, copyLabel }: { title: string; text: string; copyLabel: string }) {
  return (
    <li className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between gap-2">
        <span className="font-medium text-sm">{title}</span>
        <CopyButton text={text} label={copyLabel} />
      </div>
      <code className="wrap-anywhere whitespace-pre-wrap rounded-md bg-subtle p-3 font-mono text-xs leading-relaxed">
        {text}
      </code>
    </li>
  );
}

export function KitSnippet({ slug, canCreateKey }: { slug: string; canCreateKey: boolean }) {
  const { origin, key, error, isCreating, createKey } = useConnection(slug);
  const [kit, setKit] = useState(KITS.TypeScript);

  const description = (
    <>
      One line records each call with the user's own words and a conversation id. In another
      language, use <Code>valueloop proxy</Code>.
    </>
  );
  const languages = Object.entries(KITS).map(([language, each]) => (
    <Button
      key={language}
      size="sm"
      variant={each === kit ? "secondary" : "ghost"}
      aria-pressed={each === kit}
      onClick={() => setKit(each)}
    >
      {language}
    </Button>
  ));

  return (
    <Card title="Add the kit to your server" description={description} actions={languages}>
      <div className="flex flex-col gap-3">
        <ol aria-label="Steps to add the kit" className="flex flex-col gap-3">
          <Step title="1. Install it" text={kit.install(origin)} copyLabel="Copy install" />
          <Step title="2. Add one line" text={kit.code} copyLabel="Copy code" />
          <Step
            title="3. Start your server with these"
            text={variables(origin, key ?? "YOUR_KEY")}
            copyLabel="Copy variables"
          />
        </ol>
        {error && <Notice tone="danger">{error.message}</Notice>}
        {key && (
          <Notice tone="success">
            Step 3 has your new key. Keep a copy: this is the only time that you see it.
          </Notice>
        )}
        {canCreateKey && !key && (
          <Button className="self-start" disabled={isCreating} onClick={createKey}>
            <KeyRound aria-hidden />
            Fill in a fresh key
          </Button>
        )}
      </div>
    </Card>
  );
}
