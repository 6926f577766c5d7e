CREATE TABLE "labels" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"conversation_id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"round_id" uuid,
	"source" text NOT NULL,
	"author" text NOT NULL,
	"verdict" text NOT NULL,
	"result" text,
	"note" text DEFAULT '' NOT NULL,
	"flags" text[] NOT NULL,
	"revised" boolean DEFAULT false NOT NULL,
	"call_count" integer NOT NULL,
	"redacted" boolean NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "labels_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "one_label_per_author" UNIQUE NULLS NOT DISTINCT("project_id","revision_id","round_id","source","author")
);
--> statement-breakpoint
CREATE TABLE "review_claims" (
	"project_id" uuid NOT NULL,
	"round_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"reviewer" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"blind_verdict" text,
	CONSTRAINT "review_claims_project_id_round_id_position_reviewer_pk" PRIMARY KEY("project_id","round_id","position","reviewer")
);
--> statement-breakpoint
CREATE TABLE "round_items" (
	"project_id" uuid NOT NULL,
	"round_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"conversation_id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"stratum" text NOT NULL,
	"grade_id" uuid,
	"overlap" boolean NOT NULL,
	CONSTRAINT "round_items_project_id_round_id_position_pk" PRIMARY KEY("project_id","round_id","position"),
	CONSTRAINT "one_item_per_revision" UNIQUE("project_id","revision_id","round_id")
);
--> statement-breakpoint
CREATE TABLE "rounds" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"number" integer NOT NULL,
	"first_day" date NOT NULL,
	"last_day" date NOT NULL,
	"grader_version" integer NOT NULL,
	"sizes" text NOT NULL,
	"simulated" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "rounds_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "round_numbers" UNIQUE("project_id","number")
);
--> statement-breakpoint
ALTER TABLE "labels" ADD CONSTRAINT "labels_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "review_claims" ADD CONSTRAINT "claims_on_an_item" FOREIGN KEY ("project_id","round_id","position") REFERENCES "public"."round_items"("project_id","round_id","position") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "round_items" ADD CONSTRAINT "items_of_a_round" FOREIGN KEY ("project_id","round_id") REFERENCES "public"."rounds"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rounds" ADD CONSTRAINT "rounds_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "labels_by_conversation" ON "labels" USING btree ("project_id","conversation_id");--> statement-breakpoint
CREATE INDEX "labels_by_round" ON "labels" USING btree ("project_id","round_id");