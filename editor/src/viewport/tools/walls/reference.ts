// Choosing, uploading and scaling the reference image.

import type { Vector3 } from "three";
import type { Command } from "../../../api/commands";
import type { Reference } from "../../../api/tools/walls";
import { send } from "../../../state/editing";
import { toast } from "../../../state/toasts";
import type { Rig } from "../../camera/Rig";
import { useWallChoices } from "./choices";
import { usePlan } from "./plan";
import { planDistance } from "./wallPlaces";

/** In base64, it must fit in a request of 4 MiB. */
const MOST_BYTES = 3_000_000;
const LONGEST_SIDE = 4096;

function tidy(metres: number): number {
  return Number(metres.toFixed(4));
}

export function placing(image: Reference, change: Partial<Reference>): Command {
  const { file, center, width, yaw, opacity } = { ...image, ...change };
  return {
    do: "set_reference",
    image: { file, center: [tidy(center[0]), tidy(center[1])], width: tidy(width), yaw, opacity },
  };
}

/** A first one fills most of the view, and another takes the place of the one before. */
export function chooseImage(file: string, rig: Rig, bytes?: string): void {
  const width = Math.ceil(0.8 * rig.size.y * rig.metresPerPixel(rig.distance));
  const first: Reference = { file, center: [rig.target.x, rig.target.y], width, yaw: 0, opacity: 0.6 };
  void send(Object.assign(placing(usePlan.getState().reference ?? first, { file }), { bytes }));
  useWallChoices.setState({ mode: "image" });
}

async function shrunk(file: Blob): Promise<Blob> {
  const image = await createImageBitmap(file);
  let blob = file;
  for (
    let scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
    blob.size > MOST_BYTES;
    scale *= 0.7
  ) {
    const canvas = new OffscreenCanvas(Math.ceil(scale * image.width), Math.ceil(scale * image.height));
    const context = canvas.getContext("2d");
    if (context) {
      context.fillStyle = "white";
      context.fillRect(0, 0, canvas.width, canvas.height);
      context.drawImage(image, 0, 0, canvas.width, canvas.height);
    }
    blob = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 });
  }
  return blob;
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export async function uploadImage(file: File, rig: Rig): Promise<void> {
  try {
    const blob = await shrunk(file);
    chooseImage(file.name, rig, await base64Of(blob));
    if (blob !== file) {
      toast(`${file.name} is over 3 MB, so a smaller copy is used. For all of it, put it in the world's folder.`);
    }
  } catch {
    toast(`${file.name} cannot be read as a picture. Give a PNG or a JPEG.`, "error");
  }
}

/** About the first place, which stays where it is. */
export function scaleImage(image: Reference, first: Vector3, second: Vector3, distance: number): void {
  const factor = distance / planDistance(first, second);
  const [x, y] = image.center;
  const center: [number, number] = [first.x + (x - first.x) * factor, first.y + (y - first.y) * factor];
  void send(placing(image, { center, width: image.width * factor }));
  useWallChoices.setState({ measured: undefined });
}
