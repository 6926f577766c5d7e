CREATE TABLE "unfinished_erasures" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	CONSTRAINT "unfinished_erasures_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
ALTER TABLE "eval_cases" ADD COLUMN "source_call_id" text;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "quoted" text[];--> statement-breakpoint
ALTER TABLE "unfinished_erasures" ADD CONSTRAINT "unfinished_erasures_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "conversations_by_arrival" ON "conversations" USING btree ("project_id","last_received_at");--> statement-breakpoint
-- Earlier erasures left derived words and the embedded database's files as they were. The worker finishes them.
INSERT INTO unfinished_erasures (project_id)
SELECT id FROM projects WHERE id IN (SELECT project_id FROM audit_events WHERE subject = 'erasure');
