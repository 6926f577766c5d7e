CREATE TABLE "record_keys" (
	"project_id" uuid NOT NULL,
	"key" text NOT NULL,
	"call_id" text NOT NULL,
	"content_hash" text NOT NULL,
	CONSTRAINT "record_keys_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
CREATE TABLE "shared_calls" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"import_id" uuid NOT NULL,
	CONSTRAINT "shared_calls_project_id_call_id_import_id_pk" PRIMARY KEY("project_id","call_id","import_id")
);
--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "updated" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "doubts" text;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "choices" text;--> statement-breakpoint
ALTER TABLE "intake_settings" ADD COLUMN "status_words" text DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "intake_settings" ADD COLUMN "file_time_zone" text;--> statement-breakpoint
CREATE INDEX "record_keys_by_call" ON "record_keys" USING btree ("project_id","call_id");--> statement-breakpoint
CREATE INDEX "shared_calls_by_import" ON "shared_calls" USING btree ("project_id","import_id");--> statement-breakpoint
CREATE INDEX "calls_by_reused_id" ON "calls" USING btree ("project_id",left(id, -17),"timestamp") WHERE id like '%~________________';--> statement-breakpoint
-- The ids of their calls follow from the mapping that they were read under, so it is noted, as a choice that changed nothing. PostgreSQL cannot read every \u escape.
UPDATE "imports" SET "choices" = (
	SELECT json_agg(json_build_object('setting', 'mapping', 'name', "key", 'value', "value", 'before', "value"))::text
	FROM json_each_text("mapping"::json)
) FROM "intake_settings"
WHERE "intake_settings"."project_id" = "imports"."project_id" AND strpos("mapping", '\u') = 0;
