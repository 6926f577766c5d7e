CREATE TABLE "trials" (
	"project_id" uuid NOT NULL,
	"grader_version" integer NOT NULL,
	"due_at" timestamp (3) with time zone,
	"finished_at" timestamp (3) with time zone,
	CONSTRAINT "trials_project_id_grader_version_pk" PRIMARY KEY("project_id","grader_version")
);
--> statement-breakpoint
ALTER TABLE "trials" ADD CONSTRAINT "trials_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;