CREATE TABLE "judged_intents" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"outcome" text NOT NULL,
	"name" text NOT NULL,
	"key" text NOT NULL,
	CONSTRAINT "judged_intents_project_id_conversation_id_pk" PRIMARY KEY("project_id","conversation_id")
);
--> statement-breakpoint
ALTER TABLE "taxonomies" ADD COLUMN "renamed_outcomes" text;--> statement-breakpoint
ALTER TABLE "judged_intents" ADD CONSTRAINT "judged_intents_conversation_fk" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;