import { ROLES, type Role } from "@/lib/model/roles";

export const ROLE_TEXT: Record<Role, { label: string; can: string }> = {
  viewer: { label: "Viewer", can: "Reads and exports everything in their projects." },
  member: { label: "Member", can: "Reads, imports calls, edits the taxonomy and labels." },
  admin: {
    label: "Admin",
    can: "Does all that in every project, and manages people, keys and projects.",
  },
};

export function RoleOptions() {
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {ROLE_TEXT[role].label}
    </option>
  ));
}
