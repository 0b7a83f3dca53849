import { test } from "node:test";
import { editInACrowd } from "./support/crowd.mjs";

test("eight clients lose no edit, though the server is killed", (t) => editInACrowd(t, 40));
