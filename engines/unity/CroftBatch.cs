using System;
using System.Collections.Generic;
using System.Linq;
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
            /// With x negated. One call has one winding, so mirrored copies are drawn with this.
            public Mesh mirroredMesh;
            public Material[] materials;
            public Matrix4x4 placement;
            /// The distances between which it is drawn.
            public float near, far;
        }

        class Run
        {
            public Mesh mesh;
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

        IEnumerable<Run> RunsOf(Part part, bool mirrored)
        {
            Matrix4x4 own = part.placement * Matrix4x4.Scale(new Vector3(mirrored ? -1 : 1, 1, 1));
            int[] copies = Enumerable.Range(0, placements.Length).Where(copy => IsMirrored(part, copy) == mirrored).ToArray();
            for (int first = 0; first < copies.Length; first += MostAtOnce)
            {
                int[] some = copies.Skip(first).Take(MostAtOnce).ToArray();
                var run = new Run
                {
                    mesh = mirrored ? part.mirroredMesh : part.mesh,
                    matrices = some.Select(copy => transform.localToWorldMatrix * placements[copy] * own).ToArray(),
                };
                if (data.Length > 0)
                    run.block.SetVectorArray("_CroftData", some.Select(copy => data[copy]).ToArray());
                yield return run;
            }
        }

        public bool IsMirrored(Part part, int copy)
        {
            return (placements[copy] * part.placement).determinant < 0;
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
                    runs[part] = RunsOf(part, false).Concat(RunsOf(part, true)).ToList();
                foreach (Run run in runs[part])
                    for (int index = 0; index < part.materials.Length; ++index)
                        Graphics.DrawMeshInstanced(run.mesh, index, part.materials[index], run.matrices, run.matrices.Length,
                            run.block, shadows ? ShadowCastingMode.On : ShadowCastingMode.Off, true, gameObject.layer);
            }
        }
    }
}
