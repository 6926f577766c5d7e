import type { Persona } from "@/lib/model/personas";
import { hashOf } from "@/lib/util/hash";

/** Everyone reads, so a tie goes to the one that changes things. */
const BY_PRECEDENCE: Persona[] = ["builds", "maintains", "discovers"];

/** What a user mostly does, given what each of their conversations did. */
export function personaOf(activities: readonly Persona[]): Persona {
  const count = (persona: Persona) => activities.filter((activity) => activity === persona).length;
  return BY_PRECEDENCE.reduce((best, persona) => (count(persona) > count(best) ? persona : best));
}

/** Two customers may each have a user of one name. */
export function userKeyOf({
  customer,
  user,
}: {
  customer: string | null;
  user: string | null;
}): string | null {
  return user === null ? null : hashOf([customer, user]);
}
