import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor } from "./support/browser.mjs";
import { selectNode } from "./support/graph.mjs";
import { croft } from "./support/server.mjs";

const WORLD = `format = 1

[world]
bounds = [0, 0, 4100, 4100]
cell_size = 1024

[nodes]
crowd = { type = "scatter", density = 0.06 }
few = { type = "points", at = [[1, 0], [2, 0], [3, 0]] }
split = { type = "filter", points = "@few", where = "x < 3" }
`;

/** One column of `croft inspect --csv`, from the least to the greatest. */
function sortedColumn(csv, name) {
  const [header, ...lines] = csv.trimEnd().split("\n");
  const index = header.split(",").indexOf(name);
  return Float64Array.from(lines, (line) => Number(line.split(",", index + 1)[index])).sort();
}

test("the attribute table", async (t) => {
  const { page, folder } = await openEditor(t, WORLD);
  const table = page.getByRole("region", { name: "Attribute table" });
  let asked = 0;
  page.on("request", (request) => {
    asked += request.url().endsWith("/api/table") ? 1 : 0;
  });
  /** The numbers of the rows in the page, each with its x. */
  const shownRows = async () => {
    await table.locator("table[aria-busy=false]:not(:has(tr[aria-busy=true]))").waitFor();
    return table.locator("table").evaluate((element) => {
      const column = [...element.rows[0].cells].findIndex((cell) => cell.textContent === "x");
      return [...element.tBodies[0].rows].map((row) => [row.ariaRowIndex - 2, Number(row.cells[column].title)]);
    });
  };

  await t.test("asks for nothing while it is closed, and lists any output", async () => {
    await selectNode(page, "split");
    assert.equal(asked, 0);
    await page.getByRole("button", { name: "Table", exact: true }).click();
    await table.getByText("2 rows").waitFor();
    await table.getByLabel("Output").selectOption("rest");
    await table.getByText("1 row").waitFor();
    assert.deepEqual(await shownRows(), [[0, 3]]);
  });

  await t.test("a click on a row turns the view to its place", async () => {
    const isThere = (focus) => focus && Math.hypot(focus[0] - 3, focus[1]) < 0.01;
    await Promise.all([
      page.waitForRequest((request) => request.url().endsWith("/api/view") && isThere(request.postDataJSON().focus)),
      table.locator("tbody th").click(),
    ]);
  });

  await t.test("sorts a million rows as the command line has them, and holds few", async () => {
    const xs = sortedColumn(await croft("inspect", folder, "--node", "crowd", "--csv"), "x");
    assert.ok(xs.length > 1_000_000);
    const assertAgrees = async (expected) => {
      const rows = await shownRows();
      assert.ok(rows.length > 5 && rows.length < 40);
      assert.deepEqual(
        rows,
        rows.map(([index]) => [index, expected[index]]),
      );
    };
    await selectNode(page, "crowd");
    await table.getByText(`${xs.length.toLocaleString("en")} rows`).waitFor();
    await table.getByRole("button", { name: "x", exact: true }).click();
    await assertAgrees(xs);
    await table.locator("tbody tr").nth(2).hover();
    await page.mouse.wheel(0, 3_000_000);
    await table.locator("tr[aria-rowindex='2']").waitFor({ state: "detached" });
    await assertAgrees(xs);
    await page.mouse.wheel(0, 30_000_000);
    await table.locator(`tr[aria-rowindex='${xs.length + 1}']`).waitFor();
    await assertAgrees(xs);
    await table.getByRole("button", { name: "x", exact: true }).click();
    await table.locator("tr[aria-rowindex='2']").waitFor();
    await assertAgrees(xs.reverse());
  });
});
