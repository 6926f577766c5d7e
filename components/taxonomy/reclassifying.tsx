"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/util/text";

const REFRESH_MS = 2_000;

/** Keeps the page's counts fresh for as long as it is shown. */
export function Reclassifying({ due }: { due: number }) {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden) router.refresh();
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [router]);

  return <Notice>Classifying {plural(due, "conversation")}. The counts will follow.</Notice>;
}
