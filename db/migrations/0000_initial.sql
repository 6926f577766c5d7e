CREATE TABLE "installation_secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"token_hash" text NOT NULL,
	"email" text,
	"role" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "invitations_tokenHash_unique" UNIQUE("token_hash"),
	CONSTRAINT "invitations_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"project_id" uuid NOT NULL,
	"name" text NOT NULL,
	"prefix" text NOT NULL,
	"secret_hash" text NOT NULL,
	"scopes" text[] NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_used_at" timestamp (3) with time zone,
	"revoked_at" timestamp (3) with time zone,
	CONSTRAINT "keys_prefix_unique" UNIQUE("prefix"),
	CONSTRAINT "keys_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "password_attempts" (
	"email_hash" text PRIMARY KEY NOT NULL,
	"count" integer NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"token_hash" text PRIMARY KEY NOT NULL,
	"user_id" uuid NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"email" text NOT NULL,
	"password_hash" text NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "call_payloads" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"ask" text,
	"rationale" text,
	"query_intent" text,
	"arguments" text,
	"filters" text,
	"response" text,
	"shape" text,
	"error" text,
	"metadata" text,
	CONSTRAINT "call_payloads_project_id_call_id_pk" PRIMARY KEY("project_id","call_id")
);
--> statement-breakpoint
CREATE TABLE "calls" (
	"project_id" uuid NOT NULL,
	"id" text NOT NULL,
	"conversation_id" uuid NOT NULL,
	"thread_key" text NOT NULL,
	"content_hash" text NOT NULL,
	"timestamp" timestamp (3) with time zone NOT NULL,
	"timed_on_arrival" boolean NOT NULL,
	"duration_ms" double precision,
	"server" text,
	"server_version" text,
	"tool" text NOT NULL,
	"client" text,
	"customer" text,
	"user_name" text,
	"session_id" text,
	"outcome_id" text,
	"status" text,
	"failed" boolean NOT NULL,
	"response_bytes" integer,
	"import_id" uuid,
	"received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "calls_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "imports" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"file_name" text NOT NULL,
	"accepted" integer DEFAULT 0 NOT NULL,
	"duplicates" integer DEFAULT 0 NOT NULL,
	"rejected" integer DEFAULT 0 NOT NULL,
	"started_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp (3) with time zone,
	CONSTRAINT "imports_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "catalogues" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"server" text,
	"version" integer NOT NULL,
	"content_hash" text NOT NULL,
	"tools" text NOT NULL,
	"received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "catalogues_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "catalogue_versions" UNIQUE NULLS NOT DISTINCT("project_id","server","version")
);
--> statement-breakpoint
CREATE TABLE "conversation_digests" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"steps" text NOT NULL,
	"terms" "tsvector" NOT NULL,
	"sought_keys" text[],
	CONSTRAINT "conversation_digests_project_id_conversation_id_pk" PRIMARY KEY("project_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "conversation_redirects" (
	"project_id" uuid NOT NULL,
	"from_id" uuid NOT NULL,
	"to_id" uuid NOT NULL,
	CONSTRAINT "conversation_redirects_project_id_from_id_pk" PRIMARY KEY("project_id","from_id")
);
--> statement-breakpoint
CREATE TABLE "conversations" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"thread_key" text NOT NULL,
	"outcome_id" text,
	"customer" text,
	"user_name" text,
	"client" text,
	"servers" text[] NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone NOT NULL,
	"call_count" integer NOT NULL,
	"failed_call_count" integer NOT NULL,
	"ask_call_id" text,
	"revision_id" text,
	"sitting_started_at" timestamp (3) with time zone,
	"verdict" text DEFAULT 'pending' NOT NULL,
	"unmeasurable_reason" text,
	"result" text,
	"graded_by" text,
	"grade_id" uuid,
	"intent_id" uuid,
	"persona" text,
	"classified_under" integer,
	"due_at" timestamp (3) with time zone,
	"waiting_since" timestamp (3) with time zone,
	"last_received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "conversations_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "revisions" (
	"project_id" uuid NOT NULL,
	"id" text NOT NULL,
	"conversation_id" uuid NOT NULL,
	"call_ids" text[] NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "revisions_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "sightings" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"name_keys" text[] NOT NULL,
	CONSTRAINT "sightings_project_id_call_id_pk" PRIMARY KEY("project_id","call_id")
);
--> statement-breakpoint
CREATE TABLE "grader_versions" (
	"project_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"rules_version" integer NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "grader_versions_project_id_number_pk" PRIMARY KEY("project_id","number")
);
--> statement-breakpoint
CREATE TABLE "grades" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"grader_version" integer NOT NULL,
	"graded_by" text NOT NULL,
	"catalogue_ids" uuid[] NOT NULL,
	"witness_call_ids" text[] NOT NULL,
	"inputs_hash" text NOT NULL,
	"result" text,
	"rule" text,
	"reason" text NOT NULL,
	"evidence" text NOT NULL,
	"infra" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "grades_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "one_grade_per_input" UNIQUE("project_id","revision_id","grader_version","graded_by","inputs_hash")
);
--> statement-breakpoint
CREATE TABLE "projects" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"slug" text NOT NULL,
	"time_zone" text DEFAULT 'UTC' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "projects_name_unique" UNIQUE("name"),
	CONSTRAINT "projects_slug_unique" UNIQUE("slug")
);
--> statement-breakpoint
CREATE TABLE "classifications" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"user_key" text,
	"activity" text NOT NULL,
	"suggestions" text,
	CONSTRAINT "classifications_project_id_conversation_id_pk" PRIMARY KEY("project_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "intents" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"outcome" text NOT NULL,
	"name" text NOT NULL,
	"position" integer NOT NULL,
	"match" text NOT NULL,
	"curated" boolean DEFAULT false NOT NULL,
	"keys" text[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "intents_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "taxonomies" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"edited" boolean DEFAULT false NOT NULL,
	"dismissed_keys" text[] DEFAULT '{}' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "user_personas" (
	"project_id" uuid NOT NULL,
	"user_key" text NOT NULL,
	"persona" text NOT NULL,
	CONSTRAINT "user_personas_project_id_user_key_pk" PRIMARY KEY("project_id","user_key")
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "keys" ADD CONSTRAINT "keys_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "imports" ADD CONSTRAINT "imports_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "catalogues" ADD CONSTRAINT "catalogues_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grader_versions" ADD CONSTRAINT "grader_versions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "classifications" ADD CONSTRAINT "classifications_conversation_fk" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intents" ADD CONSTRAINT "intents_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "taxonomies" ADD CONSTRAINT "taxonomies_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_personas" ADD CONSTRAINT "user_personas_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "keys_project_id_index" ON "keys" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "sessions_user_id_index" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "calls_by_conversation" ON "calls" USING btree ("project_id","conversation_id");--> statement-breakpoint
CREATE INDEX "calls_by_thread" ON "calls" USING btree ("project_id","thread_key","timestamp");--> statement-breakpoint
CREATE INDEX "digests_by_term" ON "conversation_digests" USING gin ("terms");--> statement-breakpoint
CREATE INDEX "digests_by_sought_key" ON "conversation_digests" USING gin ("sought_keys");--> statement-breakpoint
CREATE INDEX "redirects_by_target" ON "conversation_redirects" USING btree ("project_id","to_id");--> statement-breakpoint
CREATE INDEX "conversations_by_time" ON "conversations" USING btree ("project_id","started_at","id");--> statement-breakpoint
CREATE INDEX "conversations_by_thread" ON "conversations" USING btree ("project_id","thread_key","ended_at");--> statement-breakpoint
CREATE INDEX "conversations_by_sitting" ON "conversations" USING btree ("project_id","thread_key","sitting_started_at");--> statement-breakpoint
CREATE INDEX "conversations_by_customer" ON "conversations" USING btree ("project_id","customer","started_at");--> statement-breakpoint
CREATE INDEX "conversations_by_taxonomy_version" ON "conversations" USING btree ("project_id","classified_under") WHERE revision_id is not null;--> statement-breakpoint
CREATE INDEX "conversations_due" ON "conversations" USING btree ("project_id","due_at") WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX "revisions_by_conversation" ON "revisions" USING btree ("project_id","conversation_id");--> statement-breakpoint
CREATE INDEX "sightings_by_name" ON "sightings" USING gin ("name_keys");--> statement-breakpoint
CREATE INDEX "classifications_by_user" ON "classifications" USING btree ("project_id","user_key","started_at");--> statement-breakpoint
CREATE INDEX "classifications_suggesting" ON "classifications" USING btree ("project_id","started_at") WHERE suggestions is not null;