import { SearchX } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { DeadEnd } from "@/components/shell/dead-end";
import { Button } from "@/components/ui/button";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound() {
  const action = (
    <Button asChild variant="primary">
      <Link href="/">Go to the dashboard</Link>
    </Button>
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
