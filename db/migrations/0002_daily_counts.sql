CREATE TABLE "daily_conversations" (
	"project_id" uuid NOT NULL,
	"breakdown" text NOT NULL,
	"day" date NOT NULL,
	"customer" text,
	"client" text,
	"servers" text[],
	"persona" text,
	"intent_id" uuid,
	"conversations" double precision NOT NULL,
	"measurable" double precision NOT NULL,
	"pass" double precision NOT NULL,
	"partial" double precision NOT NULL,
	"fail" double precision NOT NULL,
	"undecided" double precision NOT NULL,
	"pending" double precision NOT NULL,
	"unmeasurable" double precision NOT NULL,
	"selection" double precision NOT NULL,
	"call" double precision NOT NULL,
	"response" double precision NOT NULL,
	"value" double precision NOT NULL,
	"unmet_demand" double precision NOT NULL,
	"unsampled" double precision NOT NULL,
	"sampled" double precision NOT NULL,
	"behind_pass" double precision NOT NULL,
	"behind_partial" double precision NOT NULL,
	"behind_fail" double precision NOT NULL,
	"behind_undecided" double precision NOT NULL,
	"behind_selection" double precision NOT NULL,
	"behind_call" double precision NOT NULL,
	"behind_response" double precision NOT NULL,
	"behind_value" double precision NOT NULL,
	"behind_unmet_demand" double precision NOT NULL,
	"calls" double precision NOT NULL,
	"failed_calls" double precision NOT NULL,
	"with_failed_calls" double precision NOT NULL,
	"clean_failures" double precision NOT NULL,
	"with_ask" double precision NOT NULL,
	"with_outcome_id" double precision NOT NULL,
	"no_ask" double precision NOT NULL,
	"no_output" double precision NOT NULL,
	"no_ask_or_output" double precision NOT NULL
);
--> statement-breakpoint
CREATE TABLE "daily_patterns" (
	"project_id" uuid NOT NULL,
	"breakdown" text NOT NULL,
	"day" date NOT NULL,
	"pattern_id" uuid NOT NULL,
	"variant_id" uuid,
	"customer" text,
	"conversations" double precision NOT NULL,
	"unsampled" double precision NOT NULL,
	"failed" double precision NOT NULL,
	"recovered" double precision NOT NULL,
	"wasted_calls" double precision NOT NULL,
	"wasted_bytes" double precision NOT NULL,
	"first_seen" timestamp (3) with time zone NOT NULL,
	"last_seen" timestamp (3) with time zone NOT NULL,
	"wording" text,
	"customers" bigint[],
	"users" bigint[],
	"asks" bigint[]
);
--> statement-breakpoint
CREATE TABLE "daily_recoveries" (
	"project_id" uuid NOT NULL,
	"breakdown" text NOT NULL,
	"day" date NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"cause" text NOT NULL,
	"calls_taken" double precision[] NOT NULL,
	"milliseconds_taken" double precision[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "daily_signals" (
	"project_id" uuid NOT NULL,
	"breakdown" text NOT NULL,
	"day" date NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"kind" text NOT NULL,
	"conversations" double precision NOT NULL,
	"wasted_calls" double precision NOT NULL,
	"wasted_bytes" double precision NOT NULL
);
--> statement-breakpoint
CREATE TABLE "daily_tools" (
	"project_id" uuid NOT NULL,
	"breakdown" text NOT NULL,
	"day" date NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"conversations" double precision NOT NULL,
	"measurable" double precision NOT NULL,
	"pass" double precision NOT NULL,
	"partial" double precision NOT NULL,
	"fail" double precision NOT NULL,
	"undecided" double precision NOT NULL,
	"pending" double precision NOT NULL,
	"unmeasurable" double precision NOT NULL,
	"selection" double precision NOT NULL,
	"call" double precision NOT NULL,
	"response" double precision NOT NULL,
	"value" double precision NOT NULL,
	"unmet_demand" double precision NOT NULL,
	"unsampled" double precision NOT NULL,
	"sampled" double precision NOT NULL,
	"behind_pass" double precision NOT NULL,
	"behind_partial" double precision NOT NULL,
	"behind_fail" double precision NOT NULL,
	"behind_undecided" double precision NOT NULL,
	"behind_selection" double precision NOT NULL,
	"behind_call" double precision NOT NULL,
	"behind_response" double precision NOT NULL,
	"behind_value" double precision NOT NULL,
	"behind_unmet_demand" double precision NOT NULL,
	"calls" double precision NOT NULL,
	"errors" double precision NOT NULL,
	"empties" double precision NOT NULL,
	"duration_ms" double precision NOT NULL,
	"timed_calls" double precision NOT NULL,
	"bytes" double precision NOT NULL,
	"sized_calls" double precision NOT NULL,
	"with_friction" double precision NOT NULL,
	"wasted_calls" double precision NOT NULL,
	"wasted_bytes" double precision NOT NULL
);
--> statement-breakpoint
CREATE TABLE "uncounted_times" (
	"project_id" uuid NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE INDEX "daily_conversations_by_day" ON "daily_conversations" USING btree ("project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "daily_patterns_by_day" ON "daily_patterns" USING btree ("project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "daily_patterns_by_pattern" ON "daily_patterns" USING btree ("project_id","breakdown","pattern_id");--> statement-breakpoint
CREATE INDEX "daily_patterns_by_customer" ON "daily_patterns" USING btree ("project_id","breakdown","customer");--> statement-breakpoint
CREATE INDEX "daily_recoveries_by_day" ON "daily_recoveries" USING btree ("project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "daily_signals_by_day" ON "daily_signals" USING btree ("project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "daily_tools_by_day" ON "daily_tools" USING btree ("project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "uncounted_by_time" ON "uncounted_times" USING btree ("project_id","started_at");--> statement-breakpoint
-- Every time zone's midnight falls on a quarter of an hour. "OR REPLACE", since a restore drops only the tables.
CREATE OR REPLACE FUNCTION quarter_hour(instant timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE
RETURN date_bin('15 minutes', instant, timestamptz '2000-01-01 00:00+00');
--> statement-breakpoint
-- A writer locks a mark that is there, so that no recount removes it before the commit, or else adds its own. Nobody waits.
-- The plan is kept, and must still be good when the marks have grown from none to thousands.
CREATE OR REPLACE FUNCTION mark_changed_conversations() RETURNS trigger
LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
	INSERT INTO uncounted_times (project_id, started_at)
	SELECT project_id, started_at
	FROM (SELECT DISTINCT project_id, quarter_hour(started_at) AS started_at FROM changed) AS touched
	WHERE NOT EXISTS (
		SELECT FROM uncounted_times AS mark
		WHERE mark.project_id = touched.project_id AND mark.started_at = touched.started_at
		FOR KEY SHARE SKIP LOCKED
	);
	RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER mark_inserted AFTER INSERT ON conversations REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION mark_changed_conversations();
--> statement-breakpoint
CREATE TRIGGER mark_updated_from AFTER UPDATE ON conversations REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION mark_changed_conversations();
--> statement-breakpoint
CREATE TRIGGER mark_updated_to AFTER UPDATE ON conversations REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION mark_changed_conversations();
--> statement-breakpoint
CREATE TRIGGER mark_deleted AFTER DELETE ON conversations REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION mark_changed_conversations();
--> statement-breakpoint
CREATE OR REPLACE FUNCTION mark_moved_variants() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
	INSERT INTO uncounted_times (project_id, started_at)
	SELECT DISTINCT changed.project_id, quarter_hour(conversations.started_at)
	FROM changed
	JOIN occurrences ON occurrences.project_id = changed.project_id AND occurrences.variant_id = changed.id
	JOIN conversations ON conversations.project_id = changed.project_id AND conversations.id = occurrences.conversation_id;
	RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER mark_moved AFTER UPDATE ON pattern_variants REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION mark_moved_variants();
--> statement-breakpoint
CREATE OR REPLACE FUNCTION mark_all_days() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
	DELETE FROM daily_conversations WHERE project_id = NEW.id;
	DELETE FROM daily_tools WHERE project_id = NEW.id;
	DELETE FROM daily_signals WHERE project_id = NEW.id;
	DELETE FROM daily_recoveries WHERE project_id = NEW.id;
	DELETE FROM daily_patterns WHERE project_id = NEW.id;
	INSERT INTO uncounted_times (project_id, started_at)
	SELECT DISTINCT project_id, quarter_hour(started_at) FROM conversations WHERE project_id = NEW.id;
	RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER mark_rezoned AFTER UPDATE OF time_zone ON projects
FOR EACH ROW WHEN (OLD.time_zone <> NEW.time_zone) EXECUTE FUNCTION mark_all_days();
--> statement-breakpoint
INSERT INTO uncounted_times (project_id, started_at)
SELECT DISTINCT project_id, quarter_hour(started_at) FROM conversations;
