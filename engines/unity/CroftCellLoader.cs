using System;
using UnityEngine;

namespace Croft
{
    /// Keeps the cells of a Croft world loaded round a viewer, with proxies beyond them.
    public class CroftCellLoader : MonoBehaviour
    {
        [Serializable]
        public class Cell
        {
            public string resource, proxy;
            public float west, south, width, depth, coarseness, viewDistance;

            [NonSerialized] public string shown, loading;
            [NonSerialized] public ResourceRequest request;
            [NonSerialized] public GameObject instance;
        }

        // A cell is kept this much further than it is loaded, so that it does not come and go at the edge.
        const float KeepFactor = 1.1f;
        // A cell this near is waited for, so that nothing falls through it.
        const float UrgentDistance = 16;
        const int UnloadsBetweenSweeps = 16;

        [Tooltip("What cells are loaded round. If it is empty, the main camera is.")]
        public Transform viewer;
        [Tooltip("For cells of the world's own grid. A coarser grid is loaded from that many times as far.")]
        public float loadDistance = 500;
        public float proxyDistance = 5000;
        [HideInInspector] public Cell[] cells = new Cell[0];

        int unloads;

        void Start()
        {
            Update();
        }

        void Update()
        {
            Transform eye = viewer != null ? viewer : Camera.main != null ? Camera.main.transform : transform;
            Vector3 place = transform.InverseTransformPoint(eye.position);
            foreach (Cell cell in cells)
            {
                float across = Mathf.Max(0, Mathf.Max(cell.west - place.x, place.x - cell.west - cell.width));
                float along = Mathf.Max(0, Mathf.Max(cell.south - place.z, place.z - cell.south - cell.depth));
                float distance = Mathf.Sqrt(across * across + along * along);
                string wanted = ResourceFor(cell, distance);
                if (wanted == (cell.shown ?? ""))
                    continue;
                if (wanted == "" || distance <= UrgentDistance)
                    Show(cell, wanted, wanted == "" ? null : Resources.Load<GameObject>(wanted));
                else if (cell.loading != wanted)
                    cell.request = Resources.LoadAsync<GameObject>(cell.loading = wanted);
                else if (cell.request.isDone)
                    Show(cell, wanted, (GameObject)cell.request.asset);
            }
        }

        string ResourceFor(Cell cell, float distance)
        {
            float near = Mathf.Min(loadDistance * cell.coarseness, cell.viewDistance > 0 ? cell.viewDistance : float.MaxValue);
            if (distance <= near * (cell.shown == cell.resource ? KeepFactor : 1))
                return cell.resource;
            return distance <= proxyDistance ? cell.proxy : "";
        }

        void Show(Cell cell, string resource, GameObject prefab)
        {
            if (cell.instance != null)
            {
                Destroy(cell.instance);
                if (++unloads % UnloadsBetweenSweeps == 0)
                    Resources.UnloadUnusedAssets();
            }
            cell.instance = prefab == null ? null : Instantiate(prefab, transform, false);
            cell.shown = resource;
            cell.loading = null;
            cell.request = null;
        }
    }
}
