import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { elbo, open } from "./support.js";

test("each task's link saves the file that the command prints", async (t) => {
    const page = await open(t, "own-code");
    for (const task of ["kl", "gaussian-vae", "bernoulli-vae", "iwae", "gradient"]) {
        const saved = page.waitForEvent("download");
        await page.getByRole("link", { name: `${task}.json`, exact: true }).click();
        const download = await saved;
        assert.equal(download.suggestedFilename(), `${task}.json`);
        assert.equal(await readFile(await download.path(), "utf8"), elbo("cases", task));
    }
});
