// Nodes on the system's clipboard, as the TOML of a world file.

import { type RefObject, useEffect } from "react";
import { ask } from "../../api/client";
import type { Vec2 } from "../../api/declarations";
import { toast } from "../../state/toasts";
import { hasKeys, isTyping } from "../../ui/shortcuts";
import { pointerOrMiddle, toCanvas } from "../canvas/camera";
import { USUAL_SIZE } from "../model/card";
import { type Box, boundsOf, boxAt, freeSpot } from "../model/geometry";
import { arranged } from "../model/layout";
import { boxesOf, useScene } from "../model/scene";
import { boxesNamed, selectedCards, selectMade } from "./selecting";
import { edit, inOneStep, mayEdit } from "./sending";

interface Copied {
  text: string;
  /** In the order of the text. */
  boxes: Box[];
}

/** The text has only the places that are stored, so the last that was copied here is remembered with them. */
let lastCopied: Copied | undefined;

async function copyOfSelection(): Promise<Copied | undefined> {
  const { graph } = useScene.getState();
  const chosen = new Set(selectedCards().flatMap(({ id, role }) => (role === "node" ? [id] : [])));
  const placed = [...boxesOf()].filter(([id]) => chosen.has(id));
  try {
    const { text } = await ask("copy", { graph: graph?.name ?? "", nodes: placed.map(([id]) => id) });
    return { text, boxes: placed.map(([, box]) => box) };
  } catch (error) {
    toast(`Nothing was copied. ${error instanceof Error ? error.message : ""}`, "error");
    return undefined;
  }
}

/** Whether it was done. */
export async function copy(): Promise<boolean> {
  const copied = await copyOfSelection();
  if (!copied) {
    return false;
  }
  try {
    await navigator.clipboard.writeText(copied.text);
  } catch {
    toast("The browser does not let this page use the clipboard.", "error");
    return false;
  }
  lastCopied = copied;
  toast(copied.boxes.length === 1 ? "Copied 1 node." : `Copied ${copied.boxes.length} nodes.`);
  return true;
}

export async function cut(): Promise<void> {
  const nodes = selectedCards().flatMap(({ id, role }) => (role === "node" ? [id] : []));
  if (mayEdit() && (await copy())) {
    await edit({ do: "delete_nodes", nodes });
  }
}

/** As they were copied, if that is known. */
function formationOf(made: string[], { text, boxes }: Copied): Box[] {
  if (boxes.length === made.length) {
    return boxes;
  }
  if (/^\[positions\]/m.test(text)) {
    return boxesNamed(made);
  }
  const { cards, links } = useScene.getState();
  const places = arranged(
    made.flatMap((id) => cards.get(id) ?? []),
    [...links.values()],
  );
  return made.map((id) => boxAt(places.get(id) ?? [0, 0], cards.get(id)?.size ?? USUAL_SIZE));
}

async function insert({ text, boxes }: Copied, near: Vec2): Promise<void> {
  const taken = [...boxesOf().values()];
  const spotFor = (bounds = boxAt(near, USUAL_SIZE)): Vec2 => freeSpot({ ...bounds, x: near[0], y: near[1] }, taken);
  await inOneStep(async (gesture) => {
    const made = await edit({ do: "paste", text, at: spotFor(boundsOf(boxes)), gesture });
    const formation = formationOf(made ?? [], { text, boxes });
    const bounds = boundsOf(formation);
    if (!made || !bounds) {
      return false;
    }
    const [left, top] = spotFor(bounds);
    const positions = made.map((node, index) => {
      const { x, y } = formation[index] ?? bounds;
      return { node, at: [left + x - bounds.x, top + y - bounds.y] satisfies Vec2 };
    });
    await edit({ do: "move_nodes", positions, gesture });
    selectMade(made);
    return true;
  });
}

async function paste(text: string, at: Vec2): Promise<void> {
  // Some systems change the ends of lines on the clipboard.
  const isOwn = lastCopied?.text.replaceAll("\r", "") === text.replaceAll("\r", "");
  if (mayEdit()) {
    await insert(lastCopied && isOwn ? lastCopied : { text, boxes: [] }, at);
  }
}

/** `at` is on the screen. */
export async function pasteFromClipboard(at: Vec2): Promise<void> {
  const text = await navigator.clipboard.readText().catch(() => undefined);
  if (text === undefined) {
    toast("The browser does not let this page read the clipboard. Press Ctrl+V instead.", "error");
  } else {
    await paste(text, toCanvas(at));
  }
}

export async function duplicate(): Promise<void> {
  const copied = mayEdit() ? await copyOfSelection() : undefined;
  const bounds = boundsOf(copied?.boxes ?? []);
  if (copied && bounds) {
    await insert(copied, [bounds.x, bounds.y + bounds.height]);
  }
}

/** Leaves Ctrl+V to the browser, whose own paste needs no permission. */
export function useNativePaste(panel: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const isOurs = (event: Event): boolean => panel.current !== null && hasKeys(panel.current) && !isTyping(event);
    const onKey = (event: KeyboardEvent): void => {
      if (event.key.toLowerCase() === "v" && (event.ctrlKey || event.metaKey) && isOurs(event)) {
        event.stopPropagation();
      }
    };
    const onPaste = (event: ClipboardEvent): void => {
      const text = event.clipboardData?.getData("text/plain");
      if (text && isOurs(event)) {
        event.preventDefault();
        void paste(text, toCanvas(pointerOrMiddle()));
      }
    };
    const listening = new AbortController();
    document.addEventListener("keydown", onKey, listening);
    document.addEventListener("paste", onPaste, listening);
    return () => listening.abort();
  }, [panel]);
}
