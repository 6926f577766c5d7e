import NextAuth from "next-auth";
import { authOptions } from "@/app/_access/auth-options";

const handler = NextAuth(authOptions);

export { handler as GET, handler as POST };
