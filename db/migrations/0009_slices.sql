-- The stored counts have no slices, so every day is counted again.
TRUNCATE daily_conversations, daily_patterns, daily_recoveries, daily_signals, daily_tools, uncounted_times;
--> statement-breakpoint
INSERT INTO uncounted_times (project_id, started_at)
SELECT DISTINCT project_id, date_bin('15 minutes', started_at, '2000-01-01Z') FROM conversations;
--> statement-breakpoint
DROP INDEX "daily_patterns_by_pattern";--> statement-breakpoint
DROP INDEX "daily_patterns_by_customer";--> statement-breakpoint
DROP INDEX "daily_conversations_by_day";--> statement-breakpoint
DROP INDEX "daily_patterns_by_day";--> statement-breakpoint
DROP INDEX "daily_recoveries_by_day";--> statement-breakpoint
DROP INDEX "daily_signals_by_day";--> statement-breakpoint
DROP INDEX "daily_tools_by_day";--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "slice" bigint NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_patterns" ADD COLUMN "slice" bigint NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_recoveries" ADD COLUMN "slice" bigint NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_signals" ADD COLUMN "slice" bigint NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "slice" bigint NOT NULL;--> statement-breakpoint
CREATE INDEX "daily_conversations_by_slice" ON "daily_conversations" USING btree ("slice","project_id","breakdown","day","customer");--> statement-breakpoint
CREATE INDEX "daily_patterns_by_slice" ON "daily_patterns" USING btree ("slice","project_id","breakdown","pattern_id","day","customer");--> statement-breakpoint
CREATE INDEX "daily_recoveries_by_slice" ON "daily_recoveries" USING btree ("slice","project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "daily_signals_by_slice" ON "daily_signals" USING btree ("slice","project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "daily_tools_by_slice" ON "daily_tools" USING btree ("slice","project_id","breakdown","day");--> statement-breakpoint
CREATE INDEX "daily_conversations_by_day" ON "daily_conversations" USING btree ("project_id","day");--> statement-breakpoint
CREATE INDEX "daily_patterns_by_day" ON "daily_patterns" USING btree ("project_id","day");--> statement-breakpoint
CREATE INDEX "daily_recoveries_by_day" ON "daily_recoveries" USING btree ("project_id","day");--> statement-breakpoint
CREATE INDEX "daily_signals_by_day" ON "daily_signals" USING btree ("project_id","day");--> statement-breakpoint
CREATE INDEX "daily_tools_by_day" ON "daily_tools" USING btree ("project_id","day");--> statement-breakpoint
ALTER TABLE "daily_conversations" DROP COLUMN "servers";--> statement-breakpoint
ALTER TABLE "conversation_digests" RENAME TO "conversation_extracts";--> statement-breakpoint
ALTER TABLE "conversation_extracts" RENAME CONSTRAINT "conversation_digests_project_id_conversation_id_pk" TO "conversation_extracts_project_id_conversation_id_pk";--> statement-breakpoint
ALTER INDEX "digests_by_term" RENAME TO "extracts_by_term";--> statement-breakpoint
ALTER TABLE "drift_checks" ADD COLUMN "checking_from" timestamp (3) with time zone;
