import { text } from "node:stream/consumers";
import { Command, Option } from "commander";
import type { Database } from "@/db/client";
import { audit } from "@/lib/access/audit";
import { resetPassword } from "@/lib/access/credentials";
import { describeGrant, describeProjects } from "@/lib/access/grants";
import { generatePassword } from "@/lib/access/passwords";
import { listProjects } from "@/lib/access/projects";
import { rememberBrowser } from "@/lib/access/sessions";
import {
  addUser,
  andInvitations,
  changeProjects,
  findUser,
  hasAdmin,
  listUsers,
  removeUser,
  type User,
} from "@/lib/access/users";
import { ROLES, type Role } from "@/lib/model/roles";
import { getConfig } from "@/lib/runtime/config";
import { UserError } from "@/lib/util/errors";
import { collect } from "./option-values";
import { formatColumns } from "./terminal";
import { existingProject, withDatabase } from "./with-database";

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

async function projectIdsOf(db: Database, names: readonly string[]): Promise<string[]> {
  return Promise.all(names.map(async (name) => (await existingProject(db, name)).id));
}

async function add(
  email: string,
  options: PasswordOptions & { role?: Role; project?: string[] },
): Promise<void> {
  const password = await choosePassword(options);
  await withDatabase(async (db) => {
    const role = options.role ?? ((await hasAdmin(db)) ? "member" : "admin");
    if (role === "admin" && options.project) {
      throw new UserError(
        "invalid_input",
        "An admin sees every project. Pass --role member or --role viewer.",
      );
    }
    const projectIds = options.project && (await projectIdsOf(db, options.project));
    const user = await addUser(db, { email, password, role, projectIds });
    await tell(db, `Added ${user.email} as ${await describeGrant(db, user)}`);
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

async function setProjects(email: string, names: string[], { all = false }): Promise<void> {
  if (all === names.length > 0) {
    throw new UserError("invalid_input", "Either name one or more projects, or pass --all.");
  }
  await withDatabase(async (db) => {
    const user = await userWithEmail(db, email);
    const projectIds = all ? null : await projectIdsOf(db, names);
    await changeProjects(db, user.id, projectIds);
    await tell(db, `Made ${user.email} a ${await describeGrant(db, { ...user, projectIds })}`);
  });
}

function unlock(email: string): Promise<void> {
  return withDatabase(async (db) => {
    const user = await userWithEmail(db, email);
    const token = await rememberBrowser(db, user.id);
    await tell(db, `Made an unlock link for ${user.email}`);
    const origin = getConfig().NEXTAUTH_URL ?? "http://127.0.0.1:3000";
    console.log(new URL(`/sign-in?unlock=${token}`, origin).href);
  });
}

function list(): Promise<void> {
  return withDatabase(async (db) => {
    const [users, projects] = await Promise.all([listUsers(db), listProjects(db)]);
    const rows = users.map((user) => [user.email, user.role, describeProjects(user, projects)]);
    console.log(formatColumns([["EMAIL", "ROLE", "PROJECTS"], ...rows]));
  });
}

function remove(email: string): Promise<void> {
  return withDatabase(async (db) => {
    const user = await userWithEmail(db, email);
    const invitees = await removeUser(db, user.id);
    await tell(db, `Removed ${user.email}${andInvitations(invitees)}`);
  });
}

export const usersCommand = new Command("users").description("manage the people who can sign in");

usersCommand
  .command("add <email>")
  .description("add a user, and print their password")
  .addOption(
    new Option("--role <role>", "member by default, or admin if there is none yet").choices(ROLES),
  )
  .option(
    "--project <name>",
    "a project that they see, once for each; without it they see every project",
    collect,
  )
  .addOption(passwordOption())
  .action(add);

usersCommand
  .command("set-projects <email> [projects...]")
  .description("choose the projects that a member or viewer sees")
  .option("--all", "every project, including new ones")
  .action(setProjects);

usersCommand
  .command("unlock <email>")
  .description("print a sign-in link that strangers' wrong passwords cannot lock")
  .action(unlock);

usersCommand
  .command("reset-password <email>")
  .description("print a new password for a user, and sign them out everywhere")
  .addOption(passwordOption())
  .action(reset);

usersCommand
  .command("list")
  .description("list the users, their roles and their projects")
  .action(list);

usersCommand.command("remove <email>").description("remove a user").action(remove);
