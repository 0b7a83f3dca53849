import {
  ClampToEdgeWrapping,
  Data3DTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
  TextureLoader,
} from "three";
import { create } from "zustand";
import type { TextureUse } from "../../api/messages";

const WRAPS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

/** How many images are on their way. */
export const useImages = create<{ awaited: number }>(() => ({ awaited: 0 }));

const loaded = new Map<string, Texture>();

export function textureFor(use: TextureUse): Texture {
  const key = JSON.stringify(use);
  let texture = loaded.get(key);
  if (!texture) {
    const count = (change: number): void => useImages.setState(({ awaited }) => ({ awaited: awaited + change }));
    const arrived = (): void => count(-1);
    count(1);
    texture = new TextureLoader().load(`api/image/${encodeURIComponent(use.image)}`, arrived, undefined, arrived);
    texture.flipY = false;
    texture.colorSpace = SRGBColorSpace;
    texture.wrapS = WRAPS[use.wrap[0]];
    texture.wrapT = WRAPS[use.wrap[1]];
    texture.magFilter = use.nearest ? NearestFilter : LinearFilter;
    texture.anisotropy = use.nearest ? 1 : 4;
    loaded.set(key, texture);
  }
  return texture;
}

export function keepTextures(used: ReadonlySet<Texture>): void {
  for (const [key, texture] of loaded) {
    if (!used.has(texture)) {
      texture.dispose();
      loaded.delete(key);
    }
  }
}

export const GRAIN_TEXELS = 64;

/** A cube of white noise in four channels. Its smaller levels are grey, so that a pattern fades before it flickers. */
export function grainTexture(): Data3DTexture {
  let state = 1;
  const levels = new Uint8Array(4 * GRAIN_TEXELS ** 3).map(() => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 24;
  });
  const texture = new Data3DTexture(levels, GRAIN_TEXELS, GRAIN_TEXELS, GRAIN_TEXELS);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.wrapR = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
