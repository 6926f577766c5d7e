import { BackLink, EntryPage } from "@/components/access/entry-page";

export default function Forbidden() {
  return (
    <EntryPage
      title="Your role does not allow this"
      description="An admin can change it under Settings › People."
      footer={<BackLink />}
    />
  );
}
