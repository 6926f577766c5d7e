import { text } from "node:stream/consumers";
import { Command, Option } from "commander";
import type { Database } from "@/db/client";
import { audit } from "@/lib/access/audit";
import { resetPassword } from "@/lib/access/credentials";
import { generatePassword } from "@/lib/access/passwords";
import { addUser, findUser, hasAdmin, listUsers, removeUser, type User } from "@/lib/access/users";
import { UserError } from "@/lib/model/errors";
import { ROLES, type Role } from "@/lib/model/roles";
import { formatColumns } from "./columns";
import { withDatabase } from "./with-database";

interface PasswordOptions {
  passwordStdin?: boolean;
}

// Never an argument, which would show in the process list and the shell's history.
const passwordOption = () =>
  new Option("--password-stdin", "read the password from stdin, instead of printing a new one");

async function choosePassword({ passwordStdin }: PasswordOptions): Promise<string> {
  if (!passwordStdin) return generatePassword();
  return (await text(process.stdin)).replace(/\r?\n$/, "");
}

async function tell(db: Database, summary: string): Promise<void> {
  await audit(db, { projectId: null, actor: null }, "people", summary);
  console.error(`${summary}.`);
}

async function userWithEmail(db: Database, email: string): Promise<User> {
  const user = await findUser(db, email);
  if (user) return user;
  throw new UserError("not_found", `${email} has no account. See \`valueloop users list\`.`);
}

async function add(email: string, options: PasswordOptions & { role?: Role }): Promise<void> {
  const password = await choosePassword(options);
  await withDatabase(async (db) => {
    const role = options.role ?? ((await hasAdmin(db)) ? "member" : "admin");
    const user = await addUser(db, { email, password, role });
    await tell(db, `Added ${user.email} as ${user.role}`);
  });
  if (!options.passwordStdin) console.log(password);
}

async function reset(email: string, options: PasswordOptions): Promise<void> {
  const password = await choosePassword(options);
  await withDatabase(async (db) => {
    const user = await userWithEmail(db, email);
    await resetPassword(db, user, password);
    await tell(db, `Reset the password of ${user.email}, and signed them out everywhere`);
  });
  if (!options.passwordStdin) console.log(password);
}

async function list(): Promise<void> {
  const rows = (await withDatabase(listUsers)).map((user) => [user.email, user.role]);
  console.log(formatColumns([["EMAIL", "ROLE"], ...rows]));
}

function remove(email: string): Promise<void> {
  return withDatabase(async (db) => {
    const user = await userWithEmail(db, email);
    await removeUser(db, user.id);
    await tell(db, `Removed ${user.email}`);
  });
}

export const usersCommand = new Command("users").description("manage the people who can sign in");

usersCommand
  .command("add <email>")
  .description("add a user, and print their password")
  .addOption(
    new Option("--role <role>", "member by default, or admin if there is none yet").choices(ROLES),
  )
  .addOption(passwordOption())
  .action(add);

usersCommand
  .command("reset-password <email>")
  .description("print a new password for a user, and sign them out everywhere")
  .addOption(passwordOption())
  .action(reset);

usersCommand.command("list").description("list the users and their roles").action(list);

usersCommand.command("remove <email>").description("remove a user").action(remove);
