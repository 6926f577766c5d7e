import type { ReactNode } from "react";
import { listUsers } from "@/lib/access/users";
import { getDatabase } from "@/lib/runtime/database";

const MOST_NAMED = 3;
const anyOf = new Intl.ListFormat("en", { type: "disjunction" });

export async function AskAnAdmin({ children }: { children: ReactNode }) {
  const admins = (await listUsers(getDatabase())).filter((user) => user.role === "admin");
  const emails = admins.slice(0, MOST_NAMED).map((admin) => admin.email);
  return (
    <p className="wrap-break-word">
      {children} Ask {anyOf.format(emails) || "an admin"}.
    </p>
  );
}
