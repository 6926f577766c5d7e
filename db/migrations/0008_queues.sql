DROP FUNCTION mark_changed_conversations, mark_moved_variants, mark_all_days, quarter_hour CASCADE;
--> statement-breakpoint
ALTER TABLE "sightings" RENAME TO "shown_names";
--> statement-breakpoint
ALTER TABLE "shown_names" RENAME CONSTRAINT "sightings_project_id_call_id_pk" TO "shown_names_project_id_call_id_pk";
--> statement-breakpoint
ALTER INDEX "sightings_by_name" RENAME TO "shown_names_by_key";
--> statement-breakpoint
CREATE TABLE "due_threads" (
	"project_id" uuid NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "due_threads_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"thread_key" text NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone NOT NULL,
	"call_count" integer NOT NULL,
	"due_at" timestamp (3) with time zone DEFAULT date_trunc('milliseconds', now()) NOT NULL,
	"waiting_since" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"set_aside" boolean DEFAULT false NOT NULL,
	CONSTRAINT "due_threads_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "judge_queue" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"lane" text NOT NULL,
	"last_call_at" timestamp (3) with time zone NOT NULL,
	"held_until" timestamp (3) with time zone,
	CONSTRAINT "judge_queue_project_id_conversation_id_pk" PRIMARY KEY("project_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "wrap_ups" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"conversations" integer DEFAULT 1 NOT NULL,
	"variants" text,
	"user_keys" text[] DEFAULT '{}' NOT NULL,
	"seeker_ids" uuid[] DEFAULT '{}' NOT NULL,
	"first_used_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"set_aside_until" timestamp (3) with time zone,
	CONSTRAINT "wrap_ups_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "sought_names" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"key" text NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"witness_call_id" text,
	"witnessed_at" timestamp (3) with time zone,
	CONSTRAINT "sought_names_project_id_conversation_id_key_pk" PRIMARY KEY("project_id","conversation_id","key")
);
--> statement-breakpoint
ALTER TABLE "grades" DROP CONSTRAINT "one_grade_per_input";--> statement-breakpoint
ALTER TABLE "eval_cases" DROP CONSTRAINT "eval_cases_revision";
--> statement-breakpoint
DROP INDEX "digests_by_sought_key";--> statement-breakpoint
DROP INDEX "conversations_by_sitting";--> statement-breakpoint
DROP INDEX "conversations_by_taxonomy_version";--> statement-breakpoint
DROP INDEX "conversations_by_examination";--> statement-breakpoint
DROP INDEX "conversations_regraded";--> statement-breakpoint
DROP INDEX "conversations_due";--> statement-breakpoint
DROP INDEX "conversations_to_sample";--> statement-breakpoint
DROP INDEX "conversations_to_judge";--> statement-breakpoint
ALTER TABLE "taxonomies" ADD COLUMN "refile_from" uuid;--> statement-breakpoint
ALTER TABLE "sought_names" ADD CONSTRAINT "sought_names_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "due_threads_by_time" ON "due_threads" USING btree ("project_id","due_at","id");--> statement-breakpoint
CREATE INDEX "due_threads_by_thread" ON "due_threads" USING btree ("project_id","thread_key","ended_at");--> statement-breakpoint
CREATE INDEX "judge_queue_by_lane" ON "judge_queue" USING btree ("project_id","lane","last_call_at");--> statement-breakpoint
CREATE INDEX "sought_names_by_key" ON "sought_names" USING btree ("project_id","key");--> statement-breakpoint
CREATE INDEX "sought_names_by_witness" ON "sought_names" USING btree ("project_id","witness_call_id") WHERE witness_call_id is not null;--> statement-breakpoint
CREATE INDEX "grades_by_revision" ON "grades" USING btree ("project_id","revision_id");--> statement-breakpoint
-- What waited in any of the passes waits for the one pass.
INSERT INTO due_threads (project_id, thread_key, started_at, ended_at, call_count, due_at, waiting_since, set_aside)
SELECT project_id, thread_key, started_at, ended_at, call_count,
	coalesce(due_at, date_trunc('milliseconds', now())), coalesce(waiting_since, now()), set_aside
FROM conversations
WHERE due_at IS NOT NULL OR revision_id IS NOT NULL AND (
	classified_under IS NULL OR examined_under IS NULL OR grade_id IS DISTINCT FROM examined_grade_id
)
ORDER BY project_id, thread_key, started_at;
--> statement-breakpoint
INSERT INTO judge_queue (project_id, conversation_id, lane, last_call_at, held_until)
SELECT project_id, id, coalesce(judge_state, 'undrawn'),
	CASE WHEN judge_state IS NULL THEN last_received_at ELSE ended_at END, judge_held_until
FROM conversations JOIN judge_settings USING (project_id)
WHERE judge_state IN ('waiting', 'backfill')
	OR judge_state IS NULL AND grade_id IS NOT NULL AND last_received_at >= live_since;
--> statement-breakpoint
INSERT INTO sought_names (project_id, conversation_id, key, started_at)
SELECT DISTINCT conversations.project_id, id, unnest(sought_keys), started_at
FROM conversation_digests JOIN conversations
	ON conversations.project_id = conversation_digests.project_id AND id = conversation_id
WHERE sought_keys IS NOT NULL;
--> statement-breakpoint
UPDATE taxonomies SET refile_from = '00000000-0000-0000-0000-000000000000'
WHERE EXISTS (SELECT FROM conversations WHERE project_id = taxonomies.project_id AND classified_under < version);
--> statement-breakpoint
-- Its steps have other numbers now.
UPDATE remasks SET step = 0, after = NULL WHERE finished_at IS NULL;
--> statement-breakpoint
-- Sums of absurd durations overflowed, and stopped the daily counts.
UPDATE tool_uses SET duration_ms = 2147483647.0 * calls WHERE duration_ms > 2147483647.0 * calls;
--> statement-breakpoint
ALTER TABLE "conversation_digests" DROP COLUMN "sought_keys";--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "judge_held_until";--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "classified_under";--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "examined_under";--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "examined_grade_id";--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "due_at";--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "waiting_since";--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "set_aside";--> statement-breakpoint
-- It stores payloads a third quicker. A server that was built without it keeps its default.
DO $$ BEGIN
	ALTER TABLE call_payloads ALTER response SET COMPRESSION lz4, ALTER arguments SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
