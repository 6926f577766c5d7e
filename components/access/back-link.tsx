import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";

export function BackLink() {
  return (
    <Button asChild variant="ghost">
      <Link href="/">
        <ArrowLeft aria-hidden />
        Back to Valueloop
      </Link>
    </Button>
  );
}
