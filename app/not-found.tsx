import { SearchX } from "lucide-react";
import type { Metadata } from "next";
import { DeadEnd } from "@/components/shell/dead-end";
import { ButtonLink } from "@/components/ui/link";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound() {
  const action = (
    <ButtonLink href="/" variant="primary">
      Go to the dashboard
    </ButtonLink>
  );
  return (
    <main>
      <DeadEnd icon={SearchX} title="There is no such page" actions={action}>
        Check the address, or pick a project from the dashboard. If yours is missing, ask an admin
        to add you to it.
      </DeadEnd>
    </main>
  );
}
