import { expect, test } from "./support/fixtures";
import { startIdentityProvider } from "./support/identity-provider";
import { firstProject, withOwnProduct } from "./support/own-product";
import { open } from "./support/screens";

test("single sign-on lets in a verified, invited address, and no other", async ({
  stranger: admin,
  browser,
}) => {
  const provider = await startIdentityProvider();
  await withOwnProduct(admin, { variables: provider.variables }, async (product) => {
    const address = await firstProject(admin, product, [{ tool: "search" }]);
    await open(admin, `${address}/settings/people`);
    await admin.getByLabel("Email").fill("kim@example.com");
    await admin.getByRole("button", { name: /invit/i }).click();
    await expect(admin.getByRole("dialog")).toBeVisible();

    const page = await browser.newPage({ storageState: { cookies: [], origins: [] } });
    async function signInAs(email: string, isVerified: boolean) {
      provider.claims = { email, email_verified: isVerified };
      await page.goto(`${product.url}/sign-in`);
      await page.getByRole("button", { name: "Continue with single sign-on" }).click();
    }
    for (const [email, isVerified] of [
      ["eve@example.com", true],
      ["kim@example.com", false],
    ] as const) {
      await signInAs(email, isVerified);
      await expect(page.getByText("has not been invited, or is not verified")).toBeVisible();
    }
    await signInAs("Kim@example.com", true);
    await expect(page).toHaveURL(address);
    await page.close();
  }).finally(provider.close);
});
