"use client";

import { useState } from "react";
import { Checkbox } from "@/components/ui/input";
import type { Project } from "@/db/schema/projects";
import type { Grant } from "@/lib/model/roles";

export type ChoosableProject = Pick<Project, "id" | "name">;

interface ProjectChoiceProps {
  projects: ChoosableProject[];
  chosen: Grant["projectIds"];
}

export function ProjectChoice({ projects, chosen }: ProjectChoiceProps) {
  const [isEvery, setEvery] = useState(chosen === null);
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-2 font-medium">Projects</legend>
      <Checkbox
        name="everyProject"
        checked={isEvery}
        onChange={(event) => setEvery(event.target.checked)}
      >
        Every project, including new ones
      </Checkbox>
      <div hidden={isEvery} className="flex flex-wrap gap-x-5 gap-y-2">
        {projects.map(({ id, name }) => (
          <Checkbox key={id} name="project" value={id} defaultChecked={chosen?.includes(id)}>
            <span className="wrap-anywhere flex-1">{name}</span>
          </Checkbox>
        ))}
      </div>
    </fieldset>
  );
}
