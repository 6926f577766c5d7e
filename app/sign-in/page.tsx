import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { currentUser } from "@/app/_access/current-user";
import { EntryPage } from "@/components/access/entry-page";
import { SignInForm } from "@/components/access/sign-in-form";
import { safeCallbackPath } from "@/lib/access/origins";
import { hasAdmin } from "@/lib/access/users";
import { getDatabase } from "@/lib/runtime/database";

export const metadata: Metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<{ callbackUrl?: string | string[] }>;
}

const FORGOTTEN = (
  <p className="text-xs">
    Forgot your password? Whoever runs this server can reset it with{" "}
    <code className="whitespace-nowrap">valueloop users</code>.
  </p>
);

const NO_ADMIN = (
  <>
    There is no admin yet. To create one, open the link that{" "}
    <code className="whitespace-nowrap">valueloop start</code> printed.
  </>
);

export default async function SignInPage({ searchParams }: Props) {
  const callbackPath = safeCallbackPath((await searchParams).callbackUrl);
  if (await currentUser()) redirect(callbackPath);

  const isSetUp = await hasAdmin(getDatabase());
  return (
    <EntryPage
      title="Sign in to Valueloop"
      description={!isSetUp && NO_ADMIN}
      footer={isSetUp && FORGOTTEN}
    >
      <SignInForm callbackPath={callbackPath} />
    </EntryPage>
  );
}
