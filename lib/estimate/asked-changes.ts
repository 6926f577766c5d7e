import { writesAskedIn } from "@/lib/language/asks";

/** Commands to delete, send, add or change, as German, Spanish, French and Portuguese open with them. */
const OPENING_COMMAND = new RegExp(
  `^\\P{L}*(?:bitte |por favor,? )?(?:${`
    lösche? entferne? schicke? sende erstelle? ändere verschiebe? benenne
    borra elimina quita envía manda crea añade agrega cambia mueve renombra actualiza
    supprime efface envoie crée ajoute change modifie déplace renomme annule
    apague exclua remova envie crie adicione altere
  `
    .trim()
    .split(/\s+/)
    .join("|")})(?!\\p{L})`,
  "iu",
);

/** The same where the verb comes later: a German request, Japanese and Chinese. */
const LATER_COMMAND =
  /bitte .{0,200}(?:löschen|entfernen|schicken|senden|anlegen|ändern)|(?:削除|追加|変更|更新|作成|送信)して|(?:消し|送っ|作っ)て|删除|删掉|改成|发给|发送给/i;

const LONGEST_ASK = 400;

export function asksForChange(ask: string): boolean {
  const start = ask.slice(0, LONGEST_ASK);
  return (
    OPENING_COMMAND.test(start) || LATER_COMMAND.test(start) || writesAskedIn(start).length > 0
  );
}
