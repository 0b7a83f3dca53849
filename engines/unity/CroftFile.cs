using System;
using UnityEngine;

namespace Croft
{
    /// The JSON of a .croft file. All of it is in Unity's axes. A path is in the export's folder, unless it starts with
    /// Assets/ or Packages/.
    [Serializable]
    public class CroftFile
    {
        /// Triangles with one material; or a layer of a terrain.
        [Serializable]
        public class Part
        {
            public string material = "", texture = "";
            public float[] color = { 1, 1, 1, 1 };
            public float metallic, roughness = 1, cutoff, tile;
            public bool blends, doubleSided;
            public float[] positions = { }, normals = { }, uvs = { }, colors = { };
            public int[] indices = { };
        }

        [Serializable]
        public class Shape
        {
            public string name;
            public Part[] parts;
        }

        [Serializable]
        public class Node
        {
            public string name, id = "";
            /// An earlier node. The first is the root.
            public int parent;
            /// A place, a rotation and a scale.
            public float[] pose = { 0, 0, 0, 0, 0, 0, 1, 1, 1, 1 };
            public CroftPair[] attributes = { }, properties = { };

            public string prefab = "", mesh = "", collider = "";
            public bool convex, trigger, shadows = true;
            /// Of a level of detail: the distance up to which it is shown.
            public float until;

            public string batch = "";
            public float cullDistance;
            public string[] ids = { };
            public float[] poses = { }, data = { };

            public float[] points = { };
            public bool closed;

            public string heights = "", holes = "";
            public int resolution;
            public float[] size = { };
            public string[] splats = { };
            public Part[] layers = { };

            public CroftCellLoader.Cell[] cells = { };
        }

        public int format;
        public Shape[] meshes;
        public Node[] nodes;

        public static Vector3 Vector(float[] numbers, int first)
        {
            return new Vector3(numbers[first], numbers[first + 1], numbers[first + 2]);
        }

        public static Quaternion Rotation(float[] numbers, int first)
        {
            return new Quaternion(numbers[first], numbers[first + 1], numbers[first + 2], numbers[first + 3]);
        }

        public static T[] Each<T>(float[] numbers, int size, Func<int, T> from)
        {
            var items = new T[numbers.Length / size];
            for (int index = 0; index < items.Length; ++index)
                items[index] = from(index * size);
            return items;
        }
    }
}
