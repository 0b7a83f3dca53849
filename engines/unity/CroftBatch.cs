using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Croft
{
    /// Draws many copies of one model with GPU instancing. A shader gets each copy's data as the vector _CroftData.
    [ExecuteAlways]
    public class CroftBatch : MonoBehaviour
    {
        [Serializable]
        public class Part
        {
            public Mesh mesh;
            public Material[] materials;
            public Matrix4x4 placement;
            /// The distances between which it is drawn.
            public float near, far;
        }

        class Run
        {
            public Matrix4x4[] matrices;
            public MaterialPropertyBlock block = new MaterialPropertyBlock();
        }

        const int MostAtOnce = 1023;

        public Part[] parts = new Part[0];
        public Matrix4x4[] placements = new Matrix4x4[0];
        public string[] ids;
        public Vector4[] data = new Vector4[0];
        public Bounds bounds;
        public bool shadows = true;

        readonly Dictionary<Part, List<Run>> runs = new Dictionary<Part, List<Run>>();

        List<Run> RunsOf(Part part)
        {
            var made = new List<Run>();
            for (int first = 0; first < placements.Length; first += MostAtOnce)
            {
                var run = new Run { matrices = new Matrix4x4[Math.Min(MostAtOnce, placements.Length - first)] };
                for (int index = 0; index < run.matrices.Length; ++index)
                    run.matrices[index] = transform.localToWorldMatrix * placements[first + index] * part.placement;
                if (data.Length > 0)
                    run.block.SetVectorArray("_CroftData", new List<Vector4>(data).GetRange(first, run.matrices.Length));
                made.Add(run);
            }
            return made;
        }

        void Update()
        {
            if (transform.hasChanged)
                runs.Clear();
            transform.hasChanged = false;
            // It changes level as one, when its nearest copy is due to.
            Camera eye = Application.isPlaying ? Camera.main : null;
            float distance = eye == null ? 0 : Mathf.Sqrt(bounds.SqrDistance(transform.InverseTransformPoint(eye.transform.position)));
            foreach (Part part in parts)
            {
                if (distance < part.near || distance >= part.far)
                    continue;
                if (!runs.ContainsKey(part))
                    runs[part] = RunsOf(part);
                foreach (Run run in runs[part])
                    for (int index = 0; index < part.materials.Length; ++index)
                        Graphics.DrawMeshInstanced(part.mesh, index, part.materials[index], run.matrices, run.matrices.Length,
                            run.block, shadows ? ShadowCastingMode.On : ShadowCastingMode.Off, true, gameObject.layer);
            }
        }
    }
}
