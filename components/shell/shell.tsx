import type { ReactNode } from "react";
import type { User } from "@/lib/access/users";
import { roleAllows } from "@/lib/model/roles";
import { Drawer } from "./drawer";
import { type NamedProject, ProjectSwitcher } from "./project-switcher";
import { ScreenLinks } from "./screen-links";
import { UserMenu } from "./user-menu";

interface ShellProps {
  user: User;
  project: NamedProject;
  projects: NamedProject[];
  children: ReactNode;
}

export function Shell({ user, project, projects, children }: ShellProps) {
  const canCreate = roleAllows(user.role, "admin");
  const sidebar = (
    <>
      <div className="p-2">
        <ProjectSwitcher current={project} projects={projects} canCreate={canCreate} />
      </div>
      <ScreenLinks slug={project.slug} />
      <div className="p-2">
        <UserMenu email={user.email} />
      </div>
    </>
  );
  return (
    <div className="lg:pl-52 print:pl-0">
      <a
        href="#content"
        className="floating fixed top-2 left-2 not-focus:-translate-y-24 px-3 py-2 font-medium"
      >
        Skip to content
      </a>
      <aside
        aria-label="Sidebar"
        className="fixed inset-y-0 left-0 hidden w-52 flex-col border-r lg:flex print:hidden"
      >
        {sidebar}
      </aside>
      <header className="flex h-12 items-center gap-1 border-b px-1.5 lg:hidden">
        <Drawer>{sidebar}</Drawer>
        <span className="truncate font-semibold">{project.name}</span>
      </header>
      <main
        id="content"
        tabIndex={-1}
        className="mx-auto flex max-w-352 flex-col gap-4 px-4 pt-4 pb-16 outline-none lg:px-8 lg:pt-6"
      >
        {children}
      </main>
    </div>
  );
}
