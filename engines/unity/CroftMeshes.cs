using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Croft
{
    static class CroftMeshes
    {
        public static Mesh MeshOf(CroftFile.Shape shape)
        {
            var mesh = new Mesh { name = shape.name, indexFormat = IndexFormat.UInt32 };
            CroftFile.Part[] parts = shape.parts;
            mesh.vertices = parts.SelectMany(part => CroftFile.Each(part.positions, 3, at => CroftFile.Vector(part.positions, at))).ToArray();
            mesh.normals = parts.SelectMany(part => CroftFile.Each(part.positions, 3,
                at => part.normals.Length == 0 ? Vector3.up : CroftFile.Vector(part.normals, at))).ToArray();
            mesh.uv = parts.SelectMany(part => CroftFile.Each(part.positions, 3,
                at => part.uvs.Length == 0 ? Vector2.zero : new Vector2(part.uvs[at / 3 * 2], part.uvs[at / 3 * 2 + 1]))).ToArray();
            if (parts.Any(part => part.colors.Length > 0))
                mesh.colors = parts.SelectMany(part => CroftFile.Each(part.positions, 3,
                    at => part.colors.Length == 0 ? Color.white : ColorOf(part.colors, at / 3 * 4))).ToArray();
            mesh.subMeshCount = parts.Length;
            for (int index = 0, first = 0; index < parts.Length; first += parts[index++].positions.Length / 3)
                mesh.SetTriangles(parts[index].indices, index, true, first);
            return mesh;
        }

        public static Mesh Mirrored(Mesh mesh)
        {
            Mesh copy = Object.Instantiate(mesh);
            copy.vertices = mesh.vertices.Select(place => new Vector3(-place.x, place.y, place.z)).ToArray();
            copy.normals = mesh.normals.Select(way => new Vector3(-way.x, way.y, way.z)).ToArray();
            copy.tangents = mesh.tangents.Select(way => new Vector4(-way.x, way.y, way.z, -way.w)).ToArray();
            for (int index = 0; index < mesh.subMeshCount; ++index)
                copy.SetTriangles(Enumerable.Reverse(mesh.GetTriangles(index)).ToArray(), index);
            return copy;
        }

        /// Linear, as all colours in the file are.
        public static Color ColorOf(float[] numbers, int first)
        {
            return new Color(numbers[first], numbers[first + 1], numbers[first + 2], numbers[first + 3]);
        }

        public static Material MaterialOf(CroftFile.Part part, CroftImport import)
        {
            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            Shader shader = part.colors.Length > 0 ? import.Load<Shader>("Scripts/CroftVertexColor.shader")
                : pipeline != null ? pipeline.defaultShader : Shader.Find("Standard");
            var material = new Material(shader) { name = part.material, color = ColorOf(part.color, 0).gamma, enableInstancing = true };
            if (part.texture != "")
                material.mainTexture = import.Load<Texture2D>(part.texture);
            // The built-in pipeline and URP have different names for most of these.
            material.SetFloat("_Metallic", part.metallic);
            material.SetFloat("_Glossiness", 1 - part.roughness);
            material.SetFloat("_Smoothness", 1 - part.roughness);
            material.SetFloat("_Cull", (float)(part.doubleSided ? CullMode.Off : CullMode.Back));
            if (part.cutoff > 0)
            {
                material.SetFloat("_Mode", 1);
                material.SetFloat("_AlphaClip", 1);
                material.SetFloat("_Cutoff", part.cutoff);
                material.EnableKeyword("_ALPHATEST_ON");
                material.renderQueue = (int)RenderQueue.AlphaTest;
            }
            else if (part.blends)
            {
                material.SetFloat("_Mode", 2);
                material.SetFloat("_Surface", 1);
                material.SetFloat("_SrcBlend", (float)BlendMode.SrcAlpha);
                material.SetFloat("_DstBlend", (float)BlendMode.OneMinusSrcAlpha);
                material.SetFloat("_ZWrite", 0);
                material.EnableKeyword(pipeline != null ? "_SURFACE_TYPE_TRANSPARENT" : "_ALPHABLEND_ON");
                material.renderQueue = (int)RenderQueue.Transparent;
            }
            return material;
        }
    }
}
