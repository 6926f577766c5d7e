export interface ProjectPageProps<Params = object> {
  params: Promise<{ project: string } & Params>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}
