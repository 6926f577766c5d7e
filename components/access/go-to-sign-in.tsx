"use client";

import { useEffect } from "react";

/** Done in the browser, because a server component is not told which address was asked for. */
export function GoToSignIn() {
  useEffect(() => {
    const { pathname, search, hash } = window.location;
    const query = new URLSearchParams({ callbackUrl: pathname + search + hash });
    window.location.replace(`/sign-in?${query}`);
  }, []);
  return null;
}
