-- The stored counts know nothing of the estimate, so every day is counted again.
TRUNCATE daily_conversations, daily_patterns, daily_recoveries, daily_signals, daily_tools, uncounted_times;
--> statement-breakpoint
INSERT INTO uncounted_times (project_id, started_at)
SELECT DISTINCT project_id, date_bin('15 minutes', started_at, '2000-01-01Z') FROM conversations;
--> statement-breakpoint
ALTER TABLE "conversations" RENAME COLUMN "graded_by" TO "grader";
--> statement-breakpoint
CREATE TABLE "due_fits" (
	"project_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE TABLE "estimates" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"weights" text NOT NULL,
	"fit" text NOT NULL,
	"apply_from" uuid,
	"rest_until" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "conversation_extracts" ADD COLUMN "cues" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "label_id" uuid;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "judge_version" integer;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "chance" double precision;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "ending" text;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "judge_version" integer;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "likely_served" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "likely_failed" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "likely_failed_on_error" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "likely_failed_on_nothing" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "likely_failed_on_other" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "chance_points" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "by_reviewer" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "behind_points" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "by_judge" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "clean_likely_failures" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_patterns" ADD COLUMN "likely_failed" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_patterns" ADD COLUMN "failure_points" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "likely_served" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "likely_failed" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "likely_failed_on_error" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "likely_failed_on_nothing" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "likely_failed_on_other" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "chance_points" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "by_reviewer" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "behind_points" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "by_judge" double precision NOT NULL;--> statement-breakpoint
ALTER TABLE "labels" ADD COLUMN "first_verdict" text;--> statement-breakpoint
ALTER TABLE "rounds" ADD COLUMN "weekly" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "estimates" ADD CONSTRAINT "estimates_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "due_fits_by_project" ON "due_fits" USING btree ("project_id");
--> statement-breakpoint
UPDATE rounds SET sizes = ('{"likely_served": 0, "likely_failed": 0}' || sizes::jsonb)::text;
--> statement-breakpoint
UPDATE labels SET first_verdict = claim.blind_verdict
FROM round_items AS item
JOIN review_claims AS claim USING (project_id, round_id, position)
WHERE (labels.project_id, labels.round_id, labels.revision_id, labels.author)
    = (item.project_id, item.round_id, item.revision_id, claim.reviewer)
  AND claim.blind_verdict <> labels.verdict;
