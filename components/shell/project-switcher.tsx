"use client";

import { Check, ChevronsUpDown, Plus } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { Project } from "@/db/schema/projects";
import { projectHref } from "@/lib/filters/filters";
import { Logo } from "./logo";

export type NamedProject = Pick<Project, "slug" | "name">;

interface ProjectSwitcherProps {
  current: NamedProject;
  projects: NamedProject[];
  canCreate: boolean;
}

export function ProjectSwitcher({ current, projects, canCreate }: ProjectSwitcherProps) {
  const trigger = (
    <Button
      variant="ghost"
      aria-label={`Project: ${current.name}`}
      className="h-9 w-full justify-start gap-2 px-1.5"
    >
      <span className="[&>svg]:size-5!">
        <Logo />
      </span>
      <span className="truncate font-semibold text-ink">{current.name}</span>
      <ChevronsUpDown aria-hidden className="ml-auto" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {projects.map(({ slug, name }) => (
        <MenuItem key={slug} asChild>
          <Link href={projectHref(slug)} aria-current={slug === current.slug}>
            <span className="mr-auto truncate">{name}</span>
            {slug === current.slug && <Check aria-hidden />}
          </Link>
        </MenuItem>
      ))}
      {canCreate && (
        <>
          <MenuSeparator />
          <MenuItem asChild>
            <Link href="/projects/new">
              <Plus aria-hidden />
              New project
            </Link>
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
