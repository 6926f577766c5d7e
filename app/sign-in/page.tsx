import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { currentUser } from "@/actions/access/session";
import { identityProviders } from "@/app/_access/identity-providers";
import { EntryPage } from "@/components/access/entry-page";
import { ProviderButtons } from "@/components/access/provider-buttons";
import { SignInForm } from "@/components/access/sign-in-form";
import { Notice } from "@/components/ui/notice";
import { safeCallbackPath } from "@/lib/access/origins";
import { hasAdmin } from "@/lib/access/users";
import { getConfig } from "@/lib/runtime/config";
import { getDatabase } from "@/lib/runtime/database";

export const metadata: Metadata = { title: "Sign in" };

interface Props {
  searchParams: Promise<{ callbackUrl?: string | string[]; error?: string; unlock?: string }>;
}

const FORGOTTEN = (
  <p className="text-xs">
    Forgot your password? Whoever runs this server can reset it with{" "}
    <code className="whitespace-nowrap">valueloop users</code>.
  </p>
);

const NOT_INVITED =
  "That address has not been invited, or is not verified. Open your invitation's link, " +
  "or sign in with your password and connect the provider on your account page.";
const PROVIDER_FAILED = "Signing in did not work. The server's log says why.";

const NO_ADMIN = (
  <>
    There is no admin yet. To create one, open the link that{" "}
    <code className="whitespace-nowrap">valueloop start</code> printed.
  </>
);

export default async function SignInPage({ searchParams }: Props) {
  const { callbackUrl, error, unlock } = await searchParams;
  const callbackPath = safeCallbackPath(callbackUrl);
  if (await currentUser()) redirect(callbackPath);

  const providers = identityProviders(getConfig()).map(({ id, name }) => ({ id, name }));
  const isSetUp = await hasAdmin(getDatabase());
  return (
    <EntryPage
      title="Sign in to Valueloop"
      description={!isSetUp && NO_ADMIN}
      footer={isSetUp && FORGOTTEN}
    >
      {error && (
        <Notice tone="danger" className="mb-4">
          {error === "AccessDenied" ? NOT_INVITED : PROVIDER_FAILED}
        </Notice>
      )}
      <SignInForm callbackPath={callbackPath} unlock={unlock} />
      <ProviderButtons providers={providers} callbackPath={callbackPath} />
    </EntryPage>
  );
}
