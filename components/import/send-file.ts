import { failureOf } from "@/components/shell/fetch-json";

const CUT_OFF =
  "The connection was lost. What had arrived is stored: import the file again to add the rest.";
const STOPPED = "Stopped. What had arrived is stored: import the file again to add the rest.";

interface Sending {
  /** With the share sent, from 0 to 1. */
  onProgress(share: number): void;
  signal: AbortSignal;
}

/** Through XMLHttpRequest, because fetch does not tell how much it has sent. */
export function sendFile<Answer>(
  url: string,
  file: File,
  { onProgress, signal }: Sending,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return reject(new Error("Stopped before it began."));
    const request = new XMLHttpRequest();
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onerror = () => reject(new Error(CUT_OFF));
    request.onabort = () => reject(new Error(STOPPED));
    request.onload = () => {
      if (request.status === 200) resolve(request.response);
      else reject(failureOf(request.status, request.response));
    };
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", url);
    request.send(file);
  });
}
