import { ROLE_TEXT } from "@/components/access/role-text";
import { ROLES } from "@/lib/model/roles";

export function RoleOptions() {
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {ROLE_TEXT[role].label}
    </option>
  ));
}
