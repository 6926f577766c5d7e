CREATE TABLE "occurrences" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"variant_id" uuid NOT NULL,
	"effect" text NOT NULL,
	"call_ids" text[] NOT NULL,
	"wasted_calls" integer NOT NULL,
	"wasted_bytes" bigint NOT NULL,
	"ask_key" text,
	"wording" text,
	"subject" text,
	CONSTRAINT "occurrences_project_id_conversation_id_variant_id_pk" PRIMARY KEY("project_id","conversation_id","variant_id")
);
--> statement-breakpoint
CREATE TABLE "pattern_events" (
	"project_id" uuid NOT NULL,
	"pattern_id" uuid NOT NULL,
	"ordinal" bigint GENERATED ALWAYS AS IDENTITY (sequence name "pattern_events_ordinal_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"status" text NOT NULL,
	"actor" text,
	"note" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "pattern_events_project_id_pattern_id_ordinal_pk" PRIMARY KEY("project_id","pattern_id","ordinal")
);
--> statement-breakpoint
CREATE TABLE "pattern_variants" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"ordinal" bigint GENERATED ALWAYS AS IDENTITY (sequence name "pattern_variants_ordinal_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"pattern_id" uuid NOT NULL,
	"origin_id" uuid NOT NULL,
	"cause_id" uuid NOT NULL,
	"tool" text,
	"split_off" boolean DEFAULT false NOT NULL,
	CONSTRAINT "pattern_variants_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "patterns" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"ordinal" bigint GENERATED ALWAYS AS IDENTITY (sequence name "patterns_ordinal_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"result" text,
	"server" text,
	"headline" text NOT NULL,
	"what_to_fix" text NOT NULL,
	"upstream" boolean NOT NULL,
	"likeness_scope" text,
	"likeness_terms" text[],
	"custom_title" text,
	"owner" text NOT NULL,
	"part" text,
	"effort" integer NOT NULL,
	"expected" boolean DEFAULT false NOT NULL,
	"merged_into" uuid,
	"status" text DEFAULT 'open' NOT NULL,
	"ticketed_at" timestamp (3) with time zone,
	"fixed_at" timestamp (3) with time zone,
	"fix_check" text,
	"checked_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "patterns_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "examined_under" integer;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "examined_grade_id" uuid;--> statement-breakpoint
ALTER TABLE "occurrences" ADD CONSTRAINT "occurrences_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pattern_events" ADD CONSTRAINT "pattern_events_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pattern_variants" ADD CONSTRAINT "pattern_variants_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "patterns" ADD CONSTRAINT "patterns_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "occurrences_by_variant" ON "occurrences" USING btree ("project_id","variant_id","conversation_id");--> statement-breakpoint
CREATE INDEX "variants_by_pattern" ON "pattern_variants" USING btree ("project_id","pattern_id","ordinal");--> statement-breakpoint
CREATE INDEX "variants_by_cause" ON "pattern_variants" USING btree ("project_id","cause_id");--> statement-breakpoint
CREATE INDEX "patterns_by_likeness" ON "patterns" USING btree ("project_id","likeness_scope");--> statement-breakpoint
CREATE INDEX "patterns_followed" ON "patterns" USING btree ("checked_at") WHERE status in ('fixed', 'verified');--> statement-breakpoint
CREATE INDEX "conversations_by_examination" ON "conversations" USING btree ("project_id","examined_under","started_at") WHERE verdict <> 'pending';--> statement-breakpoint
CREATE INDEX "conversations_regraded" ON "conversations" USING btree ("project_id","started_at") WHERE verdict <> 'pending' and grade_id is distinct from examined_grade_id;