CREATE TABLE "emitter_tallies" (
	"project_id" uuid NOT NULL,
	"emitter" text NOT NULL,
	"tool_spans" bigint NOT NULL,
	"without_arguments" bigint NOT NULL,
	"without_output" bigint NOT NULL,
	"ignored" bigint NOT NULL,
	"last_seen_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "emitter_tallies_project_id_emitter_pk" PRIMARY KEY("project_id","emitter")
);
--> statement-breakpoint
CREATE TABLE "field_mappings" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"mapping" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "spans" (
	"project_id" uuid NOT NULL,
	"trace_id" text NOT NULL,
	"span_id" text NOT NULL,
	"parent_id" text,
	"tool" text,
	"version" bigint NOT NULL,
	"record" text NOT NULL,
	"import_id" uuid,
	"received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "spans_project_id_trace_id_span_id_pk" PRIMARY KEY("project_id","trace_id","span_id")
);
--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "ignored" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "rejections" text;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "failure" text;--> statement-breakpoint
ALTER TABLE "emitter_tallies" ADD CONSTRAINT "emitter_tallies_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "field_mappings" ADD CONSTRAINT "field_mappings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "spans" ADD CONSTRAINT "spans_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "spans_by_arrival" ON "spans" USING btree ("received_at");--> statement-breakpoint
CREATE INDEX "calls_by_import" ON "calls" USING btree ("project_id","import_id") WHERE import_id is not null;