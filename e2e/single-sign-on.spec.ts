import type { Page } from "@playwright/test";
import { PASSWORD } from "./support/accounts";
import { expect, expectAccessible, test } from "./support/fixtures";
import { startIdentityProvider } from "./support/identity-provider";
import { FIRST_ADMIN, firstProject, withOwnProduct } from "./support/own-product";
import { open } from "./support/screens";

const email = "kim@example.com";
const REFUSED = "has not been invited, or is not verified";

const continueAtProvider = (page: Page) =>
  page.getByRole("button", { name: "Continue with single sign-on" }).click();

test("single sign-on", async ({ stranger: admin, browser }) => {
  test.slow();
  const provider = await startIdentityProvider();
  await withOwnProduct(admin, { variables: provider.variables }, async (product) => {
    const address = await firstProject(admin, product, [{ tool: "search" }]);
    const page = await browser.newPage({ storageState: { cookies: [], origins: [] } });

    async function invite(invitee: string): Promise<string> {
      await open(admin, `${address}/settings/people`);
      await admin.getByLabel("Email").fill(invitee);
      await admin.getByRole("button", { name: "Create invitation" }).click();
      return admin.getByRole("dialog").getByRole("code").innerText();
    }

    async function signInWith(claims: object, userinfo = {}, from = `${product.url}/sign-in`) {
      Object.assign(provider, { claims, userinfo });
      await page.context().clearCookies();
      await page.goto(from);
      await continueAtProvider(page);
    }

    async function expectToBe(who: string): Promise<void> {
      await expect(page).toHaveURL(address);
      await page.goto(`${product.url}/account`);
      await expect(page.getByText(who)).toBeVisible();
    }

    await test.step("refuses an address that a stranger could claim", async () => {
      await invite(email);
      for (const [claims, userinfo] of [
        [{ email: "eve@example.com", email_verified: true }],
        [{ email, email_verified: false }, { email_verified: true }],
        [{ email }, { email_verified: false }],
        [{ email }, { email: "eve@example.com", email_verified: true }],
        [{ email, preferred_username: email, upn: email }],
        [{ email, xms_edov: false }],
        [{ email: "\u212Aim@example.com", email_verified: true }],
      ]) {
        await signInWith(claims, userinfo);
        await expect(page.getByText(REFUSED), JSON.stringify(claims)).toBeVisible();
      }
      await signInWith({ email }, { sub: "another", email_verified: true });
      await expect(page.getByText("Signing in did not work")).toBeVisible();
    });

    await test.step("takes a verified address as most, Okta and Entra give it", async () => {
      for (const [claims, userinfo] of [
        [{ email: "Kim@example.com", email_verified: true }],
        [{ email }, { email_verified: true }],
        [{ email, xms_edov: true }],
      ]) {
        await signInWith(claims, userinfo);
        await expectToBe(email);
      }
    });

    await test.step("needs no address from someone who brings their invitation", async () => {
      const unverified = { sub: "lee", email: FIRST_ADMIN.email };
      await signInWith(unverified, {}, await invite("lee@example.com"));
      await expectToBe("lee@example.com");
      await signInWith(unverified);
      await expectToBe("lee@example.com");
    });

    await test.step("is connected to an account by its password", async () => {
      provider.claims = { sub: "admin" };
      await admin.goto(`${product.url}/account`, { waitUntil: "networkidle" });
      await admin.getByRole("button", { name: "Connect single sign-on" }).click();
      const dialog = admin.getByRole("dialog");
      await dialog.getByLabel("Current password").fill("not the password");
      await dialog.getByRole("button", { name: "Continue" }).click();
      await expect(dialog.getByText("The current password is wrong.")).toBeVisible();
      await expectAccessible(admin);
      await dialog.getByLabel("Current password").fill(PASSWORD);
      await dialog.getByRole("button", { name: "Continue" }).click();
      await expect(admin.getByText("single sign-on is connected.")).toBeVisible();

      await signInWith({ sub: "admin" });
      await expectToBe(FIRST_ADMIN.email);
    });
    await page.close();
  }).finally(provider.close);
});
