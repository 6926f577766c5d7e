CREATE TABLE "remasks" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"rewrites" boolean DEFAULT true NOT NULL,
	"step" integer DEFAULT 0 NOT NULL,
	"after" text,
	"changed_calls" integer DEFAULT 0 NOT NULL,
	"finished_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "intake_settings" ADD COLUMN "never_stored" text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE "record_keys" ADD COLUMN "is_of_masks" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "remasks" ADD CONSTRAINT "remasks_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
-- By hand: the masks find more than they did, so they go through what every project has stored.
INSERT INTO "remasks" ("project_id") SELECT "id" FROM "projects";
