import { test } from "node:test";
import { editInACrowd } from "./support/crowd.mjs";

test("eight clients lose none of 1,000 edits each, though the server is killed", (t) => editInACrowd(t, 1000));
