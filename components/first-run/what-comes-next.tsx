import { TextLink } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";
import { modelAccess } from "@/lib/judge/model";
import { getConfig } from "@/lib/runtime/config";

const COST = "a few thousand tokens for a short conversation";

/** Said before the first call, so that a page of undecided conversations is no surprise. */
export function WhatComesNext({ slug }: { slug: string }) {
  const judge = (words: string) => (
    <TextLink href={projectHref(slug, "settings/judge")}>{words}</TextLink>
  );
  return (
    <p className="text-muted">
      Once calls arrive, rules grade the plain cases.{" "}
      {modelAccess(getConfig()) ? (
        <>
          The rest are sent to {judge("your judge")}, which takes {COST}.
        </>
      ) : (
        <>
          For the rest, {judge("connect a judge")} ({COST}) or label 20 yourself (only the time to
          read them).
        </>
      )}
    </p>
  );
}
