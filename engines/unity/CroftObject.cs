using System;
using UnityEngine;

namespace Croft
{
    [Serializable]
    public class CroftPair
    {
        public string name, value;
    }

    /// What Croft knows of one instance, mesh, volume or curve.
    public class CroftObject : MonoBehaviour
    {
        /// The same in every export.
        public string id;
        public CroftPair[] attributes;
        /// Of a curve, relative to this object.
        public Vector3[] points;
        public bool closed;

        /// Null if it has none of that name.
        public string Attribute(string key)
        {
            CroftPair found = Array.Find(attributes, pair => pair.name == key);
            return found == null ? null : found.value;
        }
    }
}
