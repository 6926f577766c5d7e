import { EntryPage } from "@/components/access/entry-page";
import { GoToSignIn } from "@/components/access/go-to-sign-in";

export default function Unauthorized() {
  return (
    <>
      <GoToSignIn />
      <EntryPage
        title="Sign in to see this page"
        footer={
          <a href="/sign-in" className="link">
            Go to sign-in
          </a>
        }
      />
    </>
  );
}
