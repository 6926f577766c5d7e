import { useEffect, useState } from "react";
import useSWRMutation from "swr/mutation";
import { fetchJson } from "@/components/shell/fetch-json";
import { projectHref } from "@/lib/filters/filters";

/** What a snippet needs to reach the project: the dashboard's address, and a key made on request. */
export function useConnection(slug: string) {
  // Behind a proxy, only the browser knows the address at which the dashboard can be reached.
  const [origin, setOrigin] = useState("$VALUELOOP_URL");
  useEffect(() => setOrigin(window.location.origin), []);

  const { data, error, isMutating, trigger } = useSWRMutation<{ secret: string }, Error, string>(
    projectHref(slug, "import/key"),
    (url: string) => fetchJson(url, { method: "POST" }),
    { throwOnError: false },
  );
  return { origin, key: data?.secret, error, isCreating: isMutating, createKey: () => trigger() };
}
