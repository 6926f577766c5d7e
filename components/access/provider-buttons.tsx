"use client";

import { signIn } from "next-auth/react";
import { Button } from "@/components/ui/button";
import { useHydrated } from "./use-hydrated";

interface ProviderButtonsProps {
  providers: { id: string; name: string }[];
  callbackPath: string;
}

export function ProviderButtons({ providers, callbackPath }: ProviderButtonsProps) {
  const hydrated = useHydrated();
  return providers.map(({ id, name }) => (
    <Button
      key={id}
      className="mt-3 h-9 w-full"
      disabled={!hydrated}
      onClick={() => signIn(id, { callbackUrl: callbackPath })}
    >
      Continue with {name}
    </Button>
  ));
}
