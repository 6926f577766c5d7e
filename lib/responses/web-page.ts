const REACH = 200_000;
const PASSWORD_FIELD = /^<input\b.*type=["']?password/is;

export function isWebPage(text: string): boolean {
  return /(^|\n)\s*(<!--[^>]*-->\s*)?<(!doctype html|html|head|body)[\s>]/i.test(
    text.slice(0, 300),
  );
}

/** What a browser without scripts would show, title first. */
export function visibleText(page: string): string {
  return page
    .slice(0, REACH)
    .replace(/<(script|style|noscript|template)\b.*?(<\/\1>|$)/gis, " ")
    .replace(/<[^<>]*>/g, (tag) => (PASSWORD_FIELD.test(tag) ? " Please sign in. " : " "))
    .replace(/\s+/g, " ")
    .trim();
}
