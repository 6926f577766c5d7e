const REACH = 200_000;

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
    .replace(/<input[^<>]*type=["']?password[^<>]*>/gi, " Please sign in. ")
    .replace(/<[^<>]*>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
}
