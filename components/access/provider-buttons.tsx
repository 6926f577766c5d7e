"use client";

import { signIn } from "next-auth/react";
import { Button } from "@/components/ui/button";
import { useHydrated } from "./use-hydrated";

interface ProviderButtonsProps {
  providers: { id: string; name: string }[];
  callbackPath: string;
  /** Runs before the browser leaves for the provider. */
  prepare?: () => Promise<void>;
}

export function ProviderButtons({ providers, callbackPath, prepare }: ProviderButtonsProps) {
  const hydrated = useHydrated();
  return providers.map(({ id, name }) => (
    <Button
      key={id}
      className="mt-3 h-9 w-full"
      disabled={!hydrated}
      onClick={async () => {
        await prepare?.();
        await signIn(id, { callbackUrl: callbackPath });
      }}
    >
      Continue with {name}
    </Button>
  ));
}
