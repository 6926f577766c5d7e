"use client";

import { useOptimistic } from "react";
import type { ActionResult } from "@/actions/access/attempt";
import { RoleOptions } from "@/components/access/role-text";
import { useAction } from "@/components/access/use-action";
import { useHydrated } from "@/components/access/use-hydrated";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";

interface RoleSelectProps {
  email: string;
  current: string;
  change: (role: string) => Promise<ActionResult>;
}

export function RoleSelect({ email, current, change }: RoleSelectProps) {
  const { run, pending, error } = useAction();
  const [shown, show] = useOptimistic(current);
  const hydrated = useHydrated();

  function choose(role: string): void {
    run(() => {
      show(role);
      return change(role);
    });
  }

  return (
    <>
      <Select
        aria-label={`Role of ${email}`}
        aria-busy={pending}
        value={shown}
        disabled={!hydrated}
        onChange={(event) => choose(event.target.value)}
        className="h-7 w-28"
      >
        <RoleOptions />
      </Select>
      {error && (
        <Notice tone="danger" className="order-last basis-full">
          {error}
        </Notice>
      )}
    </>
  );
}
