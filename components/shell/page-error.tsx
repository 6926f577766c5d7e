"use client";

import { TriangleAlert } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { DeadEnd } from "./dead-end";

export interface PageErrorProps {
  error: Error & { digest?: string };
  retry: () => void;
}

export function PageError({ error, retry }: PageErrorProps) {
  const action = (
    <Button variant="primary" onClick={retry}>
      Try again
    </Button>
  );
  return (
    <DeadEnd icon={TriangleAlert} title="This page could not be shown" actions={action}>
      If it fails again, check that the server and its database are running.
      {error.digest && (
        <>
          {" "}
          The server's log gives the cause under <Code>{error.digest}</Code>.
        </>
      )}
    </DeadEnd>
  );
}
