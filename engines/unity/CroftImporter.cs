using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Croft
{
    /// Makes a prefab of each .croft file. It comes late in the queue, after the prefabs and models that those name.
    [ScriptedImporter(1, "croft", 5000)]
    public class CroftImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            new CroftImport(context).Build();
        }
    }

    class CroftImport
    {
        const float Endless = 1e9f;

        readonly AssetImportContext context;
        readonly CroftFile file;
        readonly string folder;
        readonly Dictionary<string, Mesh> meshes = new Dictionary<string, Mesh>();
        readonly Dictionary<string, Material> materials = new Dictionary<string, Material>();
        readonly Dictionary<Object, Object> copies = new Dictionary<Object, Object>();

        public CroftImport(AssetImportContext context)
        {
            this.context = context;
            file = JsonUtility.FromJson<CroftFile>(File.ReadAllText(context.assetPath));
            for (folder = Path.GetDirectoryName(context.assetPath); folder != "" && !File.Exists(folder + "/world.croft");)
                folder = Path.GetDirectoryName(folder);
        }

        string Full(string path)
        {
            return path.StartsWith("Assets/") || path.StartsWith("Packages/") ? path : folder.Replace('\\', '/') + "/" + path;
        }

        /// Null if it is not imported yet. Unity then imports this file again when it is.
        public T Load<T>(string path) where T : Object
        {
            context.DependsOnArtifact(Full(path));
            if (!File.Exists(Full(path)))
                context.LogImportError("There is no " + Full(path) + "; correct the asset's `unity` in the world file.");
            return AssetDatabase.LoadAssetAtPath<T>(Full(path));
        }

        public byte[] Bytes(string path)
        {
            context.DependsOnSourceAsset(Full(path));
            return File.ReadAllBytes(Full(path));
        }

        /// What refers to it goes on doing so for as long as `id` is the same.
        public T Keep<T>(string id, T made) where T : Object
        {
            context.AddObjectToAsset(id, made);
            return made;
        }

        public void Build()
        {
            foreach (CroftFile.Shape shape in file.meshes)
                meshes[shape.name] = Keep("mesh " + shape.name, CroftMeshes.MeshOf(shape));
            TerrainLayer[] layers = file.nodes[0].layers.Select(layer => CroftTerrains.LayerOf(layer, this)).ToArray();
            var made = new List<GameObject>();
            foreach (CroftFile.Node node in file.nodes)
            {
                GameObject prefab = node.prefab == "" ? null : Load<GameObject>(node.prefab);
                GameObject target = prefab == null ? new GameObject() : (GameObject)PrefabUtility.InstantiatePrefab(prefab);
                target.name = node.name;
                target.transform.SetParent(node.parent < 0 ? null : made[node.parent].transform, false);
                Place(target.transform, node.pose, 0);
                made.Add(target);
                AddParts(target, node);
                if (node.heights != "")
                    CroftTerrains.Add(target, node, layers, this);
            }
            AddLevels(made);
            context.SetMainObject(Keep("root", made[0]));
        }

        // On top of the turn and scale that it has, as the root of an imported model often does.
        static void Place(Transform target, float[] poses, int first)
        {
            Quaternion turn = target.localRotation;
            Func<Vector3, float> along = axis => Vector3.Dot(Vector3.Scale(turn * axis, CroftFile.Vector(poses, first + 7)), turn * axis);
            target.localPosition = CroftFile.Vector(poses, first);
            target.localRotation = CroftFile.Rotation(poses, first + 3) * turn;
            target.localScale = Vector3.Scale(target.localScale, new Vector3(along(Vector3.right), along(Vector3.up), along(Vector3.forward)));
        }

        static Matrix4x4 Within(GameObject model, Component part)
        {
            return Matrix4x4.Translate(-model.transform.position) * part.transform.localToWorldMatrix;
        }

        Material MaterialFor(CroftFile.Part part)
        {
            string key = string.Join(" ", part.material, part.texture, CroftMeshes.ColorOf(part.color, 0), part.roughness, part.colors.Length > 0);
            if (!materials.ContainsKey(key))
                materials[key] = Keep("material " + key, CroftMeshes.MaterialOf(part, this));
            return materials[key];
        }

        void AddParts(GameObject target, CroftFile.Node node)
        {
            if (node.mesh != "")
            {
                target.AddComponent<MeshFilter>().sharedMesh = meshes[node.mesh];
                MeshRenderer renderer = target.AddComponent<MeshRenderer>();
                renderer.sharedMaterials = file.meshes.First(shape => shape.name == node.mesh).parts.Select(MaterialFor).ToArray();
                renderer.shadowCastingMode = node.shadows ? ShadowCastingMode.On : ShadowCastingMode.Off;
            }
            if (node.collider != "")
            {
                MeshCollider collider = target.AddComponent<MeshCollider>();
                collider.sharedMesh = meshes[node.collider];
                collider.convex = node.convex;
                collider.isTrigger = node.trigger;
            }
            if (node.id != "")
                AddLabel(target, node);
            if (node.batch != "")
                AddBatch(target, node, Load<GameObject>(node.batch));
            if (node.cells.Length > 0)
                target.AddComponent<CroftCellLoader>().cells = node.cells;
            foreach (CroftPair property in node.properties)
                if (!target.GetComponentsInChildren<Component>().Any(component => !(component is CroftObject) && CroftFields.Set(component, property)))
                    context.LogImportWarning(node.prefab + " has no field " + property.name + " that can hold " + property.value + ".");
        }

        static void AddLabel(GameObject target, CroftFile.Node node)
        {
            CroftObject label = target.AddComponent<CroftObject>();
            label.id = node.id;
            label.attributes = node.attributes;
            label.points = CroftFile.Each(node.points, 3, at => CroftFile.Vector(node.points, at));
            label.closed = node.closed;
#if CROFT_SPLINES
            if (label.points.Length > 0)
                target.AddComponent<UnityEngine.Splines.SplineContainer>().Spline = new UnityEngine.Splines.Spline(
                    label.points.Select(point => new UnityEngine.Splines.BezierKnot(point)), node.closed);
#endif
        }

        // Unity changes level by the share of the screen's height, which is taken here to be 60 degrees.
        static float Exchange(float size, float distanceOrShare)
        {
            return size / (1.1547f * distanceOrShare);
        }

        void AddLevels(List<GameObject> made)
        {
            int[] levels = Enumerable.Range(0, made.Count).Where(index => file.nodes[index].until > 0).ToArray();
            if (levels.Length == 0 || file.nodes[levels[0]].until >= Endless)
                return;
            Vector3 size = meshes[file.nodes[levels[0]].mesh].bounds.size;
            float longest = Mathf.Max(size.x, Mathf.Max(size.y, size.z)), above = 1;
            made[0].AddComponent<LODGroup>().SetLODs(levels.Select(index => new LOD(
                above = Mathf.Min(0.99f * above, Exchange(longest, file.nodes[index].until)), made[index].GetComponents<Renderer>())).ToArray());
        }

        // An imported model's own materials have it off, and cannot be edited.
        Material ForInstancing(Material material)
        {
            if (material.enableInstancing)
                return material;
            if (!copies.ContainsKey(material))
                copies[material] = Keep("instanced " + copies.Count, new Material(material) { enableInstancing = true });
            return (Material)copies[material];
        }

        Mesh MirrorOf(Mesh mesh)
        {
            if (!copies.ContainsKey(mesh))
                copies[mesh] = Keep("mirrored " + copies.Count, CroftMeshes.Mirrored(mesh));
            return (Mesh)copies[mesh];
        }

        CroftBatch.Part PartOf(MeshRenderer renderer, GameObject model, float cullDistance)
        {
            var part = new CroftBatch.Part
            {
                mesh = renderer.GetComponent<MeshFilter>().sharedMesh,
                materials = renderer.sharedMaterials.Select(ForInstancing).ToArray(),
                placement = Within(model, renderer),
                far = cullDistance > 0 ? cullDistance : Endless,
            };
            LODGroup group = model.GetComponent<LODGroup>();
            foreach (LOD level in group == null ? new LOD[0] : group.GetLODs())
            {
                float until = Exchange(group.size, level.screenRelativeTransitionHeight);
                if (level.renderers.Contains(renderer))
                {
                    part.far = Mathf.Min(part.far, until);
                    break;
                }
                part.near = until;
            }
            return part;
        }

        void AddBatch(GameObject target, CroftFile.Node node, GameObject model)
        {
            if (model == null)
                return;
            CroftBatch batch = target.AddComponent<CroftBatch>();
            batch.parts = model.GetComponentsInChildren<MeshRenderer>().Select(renderer => PartOf(renderer, model, node.cullDistance)).ToArray();
            batch.placements = CroftFile.Each(node.poses, 10, at => Matrix4x4.TRS(
                CroftFile.Vector(node.poses, at), CroftFile.Rotation(node.poses, at + 3), CroftFile.Vector(node.poses, at + 7)));
            batch.data = CroftFile.Each(node.data, 4, at => new Vector4(node.data[at], node.data[at + 1], node.data[at + 2], node.data[at + 3]));
            foreach (CroftBatch.Part part in batch.parts)
                if (Enumerable.Range(0, node.ids.Length).Any(copy => batch.IsMirrored(part, copy)))
                    part.mirroredMesh = MirrorOf(part.mesh);
            batch.ids = node.ids;
            batch.shadows = node.shadows;
            batch.bounds = new Bounds(CroftFile.Vector(node.poses, 0), Vector3.zero);
            Collider[] colliders = model.GetComponentsInChildren<Collider>();
            for (int index = 0; index < node.ids.Length; ++index)
            {
                batch.bounds.Encapsulate(CroftFile.Vector(node.poses, 10 * index));
                if (colliders.Length > 0)
                    AddBody(target, node, index, model, colliders);
            }
        }

        static void AddBody(GameObject batch, CroftFile.Node node, int index, GameObject model, Collider[] colliders)
        {
            Transform body = new GameObject(node.ids[index]).transform;
            body.SetParent(batch.transform, false);
            Place(body, node.poses, 10 * index);
            foreach (Collider collider in colliders)
            {
                Matrix4x4 own = Within(model, collider);
                Transform holder = own.isIdentity ? body : new GameObject(collider.name).transform;
                if (holder != body)
                {
                    holder.SetParent(body, false);
                    holder.localPosition = own.GetPosition();
                    holder.localRotation = own.rotation;
                    holder.localScale = own.lossyScale;
                }
                EditorUtility.CopySerialized(collider, holder.gameObject.AddComponent(collider.GetType()));
            }
        }
    }
}
