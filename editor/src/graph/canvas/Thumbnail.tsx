import { type ReactElement, useEffect, useRef } from "react";
import { useServer } from "../../state/server";
import { scopeOf, useWorkspace } from "../../state/workspace";
import { rounded } from "../../ui/numbers";

/** A raster node's values over the world, from black to white. */
export function Thumbnail({ node }: { node: string }): ReactElement | null {
  const path = useWorkspace(scopeOf) + node;
  const thumbnail = useServer((server) => server.thumbnails.get(path));
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (thumbnail) {
      const image = new ImageData(thumbnail.width, thumbnail.height);
      for (const [index, level] of thumbnail.levels.entries()) {
        image.data.fill(level, 4 * index, 4 * index + 3)[4 * index + 3] = 255;
      }
      // Kept off the graphics card, where each would be a layer of its own.
      canvas.current?.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
    }
  }, [thumbnail]);
  if (!thumbnail) {
    return null;
  }
  const range = `From ${rounded(thumbnail.low)} to ${rounded(thumbnail.high)}`;
  const { width, height } = thumbnail;
  return <canvas ref={canvas} className="graph-thumbnail" width={width} height={height} role="img" title={range} />;
}
