"use client";

import { LogOut } from "lucide-react";
import { Button } from "@/components/ui/button";
import { leave } from "./enter";
import { useHydrated } from "./use-hydrated";

export function SignOutButton() {
  return (
    <Button onClick={leave} disabled={!useHydrated()}>
      <LogOut aria-hidden />
      Sign out
    </Button>
  );
}
