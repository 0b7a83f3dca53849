using System;
using System.Globalization;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Croft
{
    static class CroftFields
    {
        /// A property is "field", or "Component.field". False if there is no such field, or the value does not fit it.
        public static bool Set(Component component, CroftPair property)
        {
            string own = component.GetType().Name + ".";
            var fields = new SerializedObject(component);
            SerializedProperty field = fields.FindProperty(property.name.StartsWith(own) ? property.name.Substring(own.Length) : property.name);
            if (field == null || !(SetText(field, property.value) || SetNumbers(field, NumbersIn(property.value))))
                return false;
            fields.ApplyModifiedPropertiesWithoutUndo();
            return true;
        }

        static bool SetText(SerializedProperty field, string text)
        {
            int choice = field.propertyType != SerializedPropertyType.Enum ? -1
                : Array.FindIndex(field.enumNames, name => name.Equals(text, StringComparison.OrdinalIgnoreCase));
            if (choice >= 0)
                field.enumValueIndex = choice;
            else if (field.propertyType == SerializedPropertyType.String)
                field.stringValue = text;
            else
                return false;
            return true;
        }

        static double[] NumbersIn(string text)
        {
            return text.Trim('[', ']').Replace("true", "1").Replace("false", "0").Split(',').Select(word =>
                double.TryParse(word, NumberStyles.Float, CultureInfo.InvariantCulture, out double number) ? number : double.NaN).ToArray();
        }

        static bool SetNumbers(SerializedProperty field, double[] numbers)
        {
            if (numbers.Any(double.IsNaN))
                return false;
            Func<int, float> part = index => (float)numbers[Math.Min(index, numbers.Length - 1)];
            switch (field.propertyType)
            {
                case SerializedPropertyType.Boolean: field.boolValue = numbers[0] != 0; return true;
                case SerializedPropertyType.Integer:
                case SerializedPropertyType.Enum: field.longValue = (long)numbers[0]; return true;
                case SerializedPropertyType.Float: field.doubleValue = numbers[0]; return true;
                case SerializedPropertyType.Vector3: field.vector3Value = new Vector3(part(0), part(1), part(2)); return true;
                case SerializedPropertyType.Color: field.colorValue = new Color(part(0), part(1), part(2), 1); return true;
                default: return false;
            }
        }
    }
}
