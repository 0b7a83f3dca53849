using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Croft
{
    static class CroftTerrains
    {
        public static TerrainLayer LayerOf(CroftFile.Part part, CroftImport import)
        {
            Color color = CroftMeshes.ColorOf(part.color, 0);
            var layer = new TerrainLayer { name = part.material, tileSize = new Vector2(part.tile, part.tile), smoothness = 1 - part.roughness };
            if (part.texture != "")
            {
                layer.diffuseTexture = import.Load<Texture2D>(part.texture);
                layer.diffuseRemapMax = color;
            }
            else
            {
                layer.diffuseTexture = import.Keep("color " + part.material, new Texture2D(1, 1, TextureFormat.RGB24, false));
                layer.diffuseTexture.SetPixel(0, 0, color.gamma);
                layer.diffuseTexture.Apply();
            }
            return import.Keep("layer " + part.material, layer);
        }

        // Read from its bytes, so that no import setting can change it. Its first row is the south edge.
        static Color32[] PixelsOf(string path, CroftImport import)
        {
            var picture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
            picture.LoadImage(import.Bytes(path));
            Color32[] pixels = picture.GetPixels32();
            Object.DestroyImmediate(picture);
            return pixels;
        }

        static void Paint(TerrainData data, CroftFile.Node node, CroftImport import)
        {
            int side = data.alphamapResolution = node.resolution - 1;
            Color32[][] splats = node.splats.Select(path => PixelsOf(path, import)).ToArray();
            var weights = new float[side, side, data.terrainLayers.Length];
            for (int layer = 0; layer < weights.GetLength(2); ++layer)
                for (int at = 0; at < side * side; ++at)
                    weights[at / side, at % side, layer] = splats[layer / 4][at][layer % 4] / 255f;
            data.SetAlphamaps(0, 0, weights);
            for (int index = 0; index < data.alphamapTextureCount; ++index)
                import.Keep(node.name + " splat " + index, data.GetAlphamapTexture(index));
        }

        static void CutHoles(TerrainData data, CroftFile.Node node, CroftImport import)
        {
            int side = node.resolution - 1;
            Color32[] pixels = PixelsOf(node.holes, import);
            var isSolid = new bool[side, side];
            for (int at = 0; at < pixels.Length; ++at)
                isSolid[at / side, at % side] = pixels[at].r > 127;
            data.SetHoles(0, 0, isSolid);
        }

        public static void Add(GameObject target, CroftFile.Node node, TerrainLayer[] layers, CroftImport import)
        {
            int side = node.resolution;
            TerrainData data = import.Keep(node.name, new TerrainData { name = node.name, heightmapResolution = side });
            data.size = CroftFile.Vector(node.size, 0);
            byte[] bytes = import.Bytes(node.heights);
            var heights = new float[side, side];
            for (int at = 0; at < side * side; ++at)
                heights[at / side, at % side] = (bytes[2 * at] + 256 * bytes[2 * at + 1]) / 65536f;
            data.SetHeights(0, 0, heights);
            data.terrainLayers = layers;
            if (layers.Length > 0)
                Paint(data, node, import);
            if (node.holes != "")
                CutHoles(data, node, import);

            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            Terrain terrain = target.AddComponent<Terrain>();
            terrain.terrainData = data;
            terrain.allowAutoConnect = true;
            terrain.materialTemplate = pipeline != null ? pipeline.defaultTerrainMaterial
                : AssetDatabase.GetBuiltinExtraResource<Material>("Default-Terrain-Standard.mat");
            target.AddComponent<TerrainCollider>().terrainData = data;
        }
    }
}
