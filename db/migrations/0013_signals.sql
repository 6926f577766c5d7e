CREATE TABLE "drift_checks" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"changed_from" timestamp (3) with time zone,
	"checked_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "drifts" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"kind" text NOT NULL,
	"field" text,
	"was" text,
	"now" text,
	"since" timestamp (3) with time zone NOT NULL,
	"server_version" text,
	"before" text,
	"after" text NOT NULL,
	"has_ended" boolean NOT NULL,
	CONSTRAINT "drifts_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "field_reviews" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"field" text NOT NULL,
	"high_stakes" boolean NOT NULL,
	"explanation" text NOT NULL,
	"signed_by" text,
	"saved_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "field_reviews_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "output_shapes" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"fields" text[] NOT NULL,
	CONSTRAINT "output_shapes_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "problem_reports" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"category" text NOT NULL,
	"tool" text,
	"status" text DEFAULT 'new' NOT NULL,
	"note" text,
	"changed_by" text,
	CONSTRAINT "problem_reports_project_id_call_id_pk" PRIMARY KEY("project_id","call_id")
);
--> statement-breakpoint
CREATE TABLE "recoveries" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"cause" text NOT NULL,
	"calls_taken" integer,
	"milliseconds_taken" double precision,
	CONSTRAINT "recoveries_project_id_conversation_id_position_pk" PRIMARY KEY("project_id","conversation_id","position")
);
--> statement-breakpoint
CREATE TABLE "signals" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"kind" text NOT NULL,
	"call_ids" text[] NOT NULL,
	"wasted_calls" integer NOT NULL,
	"wasted_bytes" bigint NOT NULL,
	CONSTRAINT "signals_project_id_conversation_id_position_pk" PRIMARY KEY("project_id","conversation_id","position")
);
--> statement-breakpoint
CREATE TABLE "tool_uses" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"first_called_at" timestamp (3) with time zone NOT NULL,
	"server_version" text,
	"calls" integer NOT NULL,
	"errors" integer NOT NULL,
	"empties" integer NOT NULL,
	"timed_calls" integer NOT NULL,
	"duration_ms" double precision NOT NULL,
	"sized_calls" integer NOT NULL,
	"bytes" bigint NOT NULL,
	"has_friction" boolean NOT NULL,
	"wasted_calls" integer NOT NULL,
	"wasted_bytes" bigint NOT NULL,
	"shape_id" uuid,
	CONSTRAINT "tool_uses_project_id_conversation_id_position_pk" PRIMARY KEY("project_id","conversation_id","position")
);
--> statement-breakpoint
ALTER TABLE "daily_runs" ADD COLUMN "told_week" date;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "told_event" bigint NOT NULL;--> statement-breakpoint
ALTER TABLE "drift_checks" ADD CONSTRAINT "drift_checks_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "drifts" ADD CONSTRAINT "drifts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "field_reviews" ADD CONSTRAINT "field_reviews_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "output_shapes" ADD CONSTRAINT "output_shapes_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "problem_reports" ADD CONSTRAINT "problem_reports_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "recoveries" ADD CONSTRAINT "recoveries_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signals" ADD CONSTRAINT "signals_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_uses" ADD CONSTRAINT "tool_uses_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "recoveries_by_tool" ON "recoveries" USING btree ("project_id","tool");--> statement-breakpoint
CREATE INDEX "signals_by_tool" ON "signals" USING btree ("project_id","tool","kind");--> statement-breakpoint
CREATE INDEX "uses_by_tool" ON "tool_uses" USING btree ("project_id","tool","first_called_at");